import { oneOf, parse } from '../../config/schema';
import { serverBlock as write } from '../../edits/serverBlock';
import { STDIN } from '../../inputs/host';
import { WEB_SERVERS } from '../../protocol';
import { cautionsForServerBlock } from '../../reports/cautions';
import { command, FINE } from '../command';
import { setupFor } from '../files';
import { KNOWN_TOKEN, tokensIn } from '../names';
import { print, remark } from '../output';

export const serverBlock = command({
  summary: 'Print web server configuration that answers crawlers with 403',
  arguments: { '<server>': WEB_SERVERS.join(' or '), '<token...>': 'The crawlers to block' },
  options: { knownToken: KNOWN_TOKEN },
  examples: ['nginx Perplexity-User'],
  async run([server, ...typed], { knownToken }, host) {
    const tokens = tokensIn(await setupFor(host, STDIN), typed, knownToken);
    const configuration = write(parse(oneOf(WEB_SERVERS), server, 'The server'), tokens);
    remark(cautionsForServerBlock(tokens).search);
    print(configuration);
    return FINE;
  },
});
