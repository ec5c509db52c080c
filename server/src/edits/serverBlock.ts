import { findCrawler, spelling } from '../crawlers/catalogue';
import { headerPattern } from '../crawlers/userAgent';
import type { WebServer } from '../protocol';
import { UserError } from '../userError';
import { isName } from '../syntax/tokens';
import { clipped } from '../english';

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
export function serverBlock(server: WebServer, typed: readonly string[]): string {
  const tokens = [...new Set(typed.map((token) => spelling(token.trim())))];
  if (tokens.length === 0) throw new UserError('Name at least one crawler.');
  const bad = tokens.find((token) => !isName(token));
  if (bad !== undefined)
    throw new UserError(`${JSON.stringify(clipped(bad))} is no crawler token. Give a bare name, such as GPTBot.`);
  const skipped = tokens.filter((token) => findCrawler(token)?.controlOnly);
  const names = tokens.filter((token) => !skipped.includes(token));
  if (names.length === 0) {
    throw new UserError(`No request carries the name ${skipped.join(' or ')}, so only robots.txt can address it.`);
  }
  const lines = [
    `# Refuses requests whose User-Agent header names: ${names.join(', ')}`,
    '# /robots.txt stays readable, since a crawler that is refused it may take everything as allowed.',
    '# Limits: any client can send any name, and a crawler that uses another name gets through.',
    ...(skipped.length > 0 ? [`# Left out, since no request carries them: ${skipped.join(', ')}`] : []),
    ...CONFIGURATIONS[server](headerPattern(names)),
  ];
  return `${lines.join('\n')}\n`;
}
