import { oneOf, parse } from '../../config/schema';
import { findCrawler } from '../../crawlers/catalogue';
import { serverBlock as write } from '../../edits/serverBlock';
import { STDIN } from '../../inputs/host';
import { WEB_SERVERS } from '../../protocol';
import { cautionsForServerBlock } from '../../reports/cautions';
import { UserError } from '../../userError';
import { command, FINE } from '../command';
import { setupFor } from '../files';
import { KNOWN_TOKEN, PURPOSE, tokensIn, withPurposes } from '../names';
import { print, remark } from '../output';

export const serverBlock = command({
  summary: 'Print web server configuration that answers crawlers with 403',
  arguments: { '<server>': WEB_SERVERS.join(' or '), '[token...]': 'The crawlers to block' },
  options: { purpose: PURPOSE, knownToken: KNOWN_TOKEN },
  examples: ['nginx Perplexity-User', 'apache --purpose ai-training'],
  async run([server, ...typed], { purpose, knownToken }, host) {
    if (typed.length + purpose.length === 0) throw new UserError('Name a crawler or a --purpose.');
    const named = tokensIn(await setupFor(host, STDIN), typed, knownToken);
    // No request carries a name such as Google-Extended.
    const tokens = withPurposes(named, purpose).filter(
      (token) => named.includes(token) || !findCrawler(token)?.controlOnly,
    );
    const configuration = write(parse(oneOf(WEB_SERVERS), server, 'The server'), tokens);
    remark(cautionsForServerBlock(tokens).search);
    print(configuration);
    return FINE;
  },
});
