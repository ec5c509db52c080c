import { PURPOSES } from '../crawlers/crawler';

export const HELP = `Usage: robotstxt COMMAND [ARGUMENTS]

Commands:
  check PATH...             Report problems in files, or in the robots.txt files of folders
      --format text|json|github    --fail-on error|warning    --fix
      --severity CODE=error|warning|information|hint|off      --known-token TOKEN
  test FILE --agent TOKEN URL...   Give verdicts, with the deciding line
      --urls LIST_OR_SITEMAP    --expect allowed|blocked    --reading google|standard
      --format text|json
  access FILE               Show who is free, slowed, limited or blocked (--format text|json)
  diff OLD NEW              Show who gains or loses access (--format text|json)
  block|slow|unblock FILE [TOKEN...]   Print the edited file
      --operator NAME    --purpose NAME    --delay SECONDS    --path PATH    --write    --yes
  format FILE               Print the formatted file (--check, --write)
  explain TOKEN|LOG-LINE    Say what a crawler is, or which one a request claims to be (--file FILE)
  server-block nginx|apache TOKEN...   Print configuration that refuses those crawlers
  lsp                       Serve the language server on standard input and output

Purposes: ${Object.keys(PURPOSES).join(', ')}

A file named - is standard input. Nothing is written without --fix or --write.
Exit status: 0 fine; 1 findings, changes or a failed expectation; 2 could not run.

Examples:
  robotstxt check .
  robotstxt test robots.txt --agent Googlebot /products/lamp --expect allowed
  robotstxt block robots.txt --purpose ai-training --write
  robotstxt slow robots.txt dotbot --delay 10 --write
  git show HEAD:robots.txt | robotstxt diff - robots.txt
`;
