// How crawlers are named to the user.

/** With paths, this token stands for everyone. */
export const EVERYONE = '*';

export const namesOf = (tokens: readonly string[]): string =>
  tokens.map((token) => (token === EVERYONE ? 'everyone' : token)).join(', ');

/** Empty where it would only repeat the token, as for Diffbot. */
export const operatorOf = ({ token, operator }: { readonly token: string; readonly operator: string }): string =>
  operator.toLowerCase() === token.toLowerCase() ? '' : operator;
