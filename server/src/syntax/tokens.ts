export const WILDCARD = '*';

/** The part of a User-agent value that RFC 9309 allows in a token: `foo/1.2` gives `foo`, `MJ12bot` gives `MJ`. */
export function cutToken(value: string): string {
  for (let end = 0; end < value.length; end++) {
    const code = value.charCodeAt(end);
    const letter = code | 32;
    if ((letter >= 97 && letter <= 122) || code === 45 || code === 95) continue;
    return end === 0 && /^\*([ \t]|$)/.test(value) ? WILDCARD : value.slice(0, end);
  }
  return value;
}

/** Whether text can be a crawler's name, and so is safe to write into a robots.txt or a server's configuration. */
export function isName(text: string): boolean {
  return text.length <= 100 && /^\w([\w. -]*\w)?$/.test(text);
}

/** The crawler that a User-agent value is about: all of it where that is a name, else its cut token. */
export function namedToken(value: string): string {
  return isName(value) ? value : cutToken(value);
}

/** Several names on one line. The comma of "(KHTML, like Gecko)" makes no list. */
export function isTokenList(value: string): boolean {
  return value.includes(',') && !value.includes('(');
}
