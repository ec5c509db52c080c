import { findCrawler, spelling } from '../crawlers/catalogue';
import { headerPattern } from '../crawlers/userAgent';
import { isName } from '../syntax/tokens';
import { clipped } from '../words';

export type WebServer = 'nginx' | 'apache';

const CONFIGURATIONS: Readonly<Record<WebServer, (pattern: string) => string[]>> = {
  nginx: (pattern) => [
    '# Put it inside the server { } block.',
    'set $refused_crawler 0;',
    `if ($http_user_agent ~* "${pattern}") {`,
    '    set $refused_crawler 1;',
    '}',
    // $uri would change with an internal redirect, such as that of WordPress to index.php.
    'if ($request_uri ~ "^/robots[.]txt([?]|$)") {',
    '    set $refused_crawler 0;',
    '}',
    'if ($refused_crawler) {',
    '    return 403;',
    '}',
  ],
  apache: (pattern) => [
    '# Put it inside <VirtualHost>, or in .htaccess. It needs Apache 2.4.',
    `<If "%{HTTP_USER_AGENT} =~ m#${pattern}#i && %{THE_REQUEST} !~ m#^[A-Z]+ /robots[.]txt[ ?]#">`,
    '    Require all denied',
    '</If>',
  ],
};

/** Web server configuration that answers 403 to requests that carry one of the names. */
export function serverBlock(server: WebServer, typed: readonly string[]): { text: string } | { refused: string } {
  const tokens = [...new Set(typed.map((token) => spelling(token.trim())))];
  if (tokens.length === 0) return { refused: 'Name at least one crawler.' };
  const bad = tokens.find((token) => !isName(token));
  if (bad !== undefined)
    return { refused: `${JSON.stringify(clipped(bad))} is no crawler token. Give a bare name, such as GPTBot.` };
  const skipped = tokens.filter((token) => findCrawler(token)?.controlOnly);
  const names = tokens.filter((token) => !skipped.includes(token));
  if (names.length === 0) {
    return { refused: `No request carries the name ${skipped.join(' or ')}, so only robots.txt can address it.` };
  }
  const lines = [
    `# Refuses requests whose User-Agent header names: ${names.join(', ')}`,
    '# /robots.txt stays readable, since a crawler that is refused it may take everything as allowed.',
    '# Limits: any client can send any name, and a crawler that uses another name gets through.',
    ...(skipped.length > 0 ? [`# Left out, since no request carries them: ${skipped.join(', ')}`] : []),
    ...CONFIGURATIONS[server](headerPattern(names)),
  ];
  return { text: `${lines.join('\n')}\n` };
}
