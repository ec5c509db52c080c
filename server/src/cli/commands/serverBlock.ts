import { oneOf, parse } from '../../config/schema';
import { serverBlock as write } from '../../edits/serverBlock';
import { WEB_SERVERS } from '../../protocol';
import { cautionsForServerBlock } from '../../reports/cautions';
import { command, FINE } from '../command';
import { print, remark } from '../output';

export const serverBlock = command({
  summary: 'Print web server configuration that refuses crawlers',
  arguments: { '<server>': WEB_SERVERS.join(' or '), '<token...>': 'The crawlers to refuse' },
  options: {},
  examples: ['nginx Perplexity-User'],
  run([server, ...tokens]) {
    const configuration = write(parse(oneOf(WEB_SERVERS), server, 'The server'), tokens);
    remark(cautionsForServerBlock(tokens).search);
    print(configuration);
    return FINE;
  },
});
