import { MAIN_SEARCH_ENGINES, tokensOf } from '../../../crawlers/catalogue';
import { accessOf } from '../../../engine/access';
import { ANY_URL } from '../../../engine/matching/witness';
import { isForStaging } from '../../../syntax/fileNames';
import { contentSpan } from '../../../syntax/line';
import { agreeing, listed } from '../../../english';
import type { MeaningCheck, Code, Context } from '../../types';

export const BLOCKS_SEARCH: Code = {
  code: 'blocks-search',
  severity: 'warning',
  description:
    'Googlebot or bingbot is refused the whole site. The message lists the main search engines that are. Quiet in a file named for staging, test, development or preview, such as `robots.staging.txt`.',
  bad: 'User-agent: *\nDisallow: /\n',
  good: 'User-agent: GPTBot\nDisallow: /\n',
};

export const searchAccess: MeaningCheck = { codes: [BLOCKS_SEARCH], run };

function run(context: Context): void {
  const { analysis } = context;
  if (context.file.dynamic || isForStaging(analysis.fileName ?? '')) return;
  const isBlocked = (token: string): boolean =>
    analysis.readBy(token).mayCloseSite(token) && accessOf(analysis, token).status === 'blocked';
  // Keeping out a regional engine alone is a common choice.
  const leading = ['Googlebot', 'bingbot'].find(isBlocked);
  const line = leading && accessOf(analysis, leading).rules.winner(ANY_URL)?.line;
  if (!line) return;
  const engines = tokensOf(MAIN_SEARCH_ENGINES).filter(isBlocked);
  context.report(BLOCKS_SEARCH, line, {
    span: contentSpan(line),
    message: `${listed(engines, 6)} ${agreeing(engines, 'is', 'are')} blocked from the whole site, so no page can be read or updated in search. Blocked URLs can stay listed, and a noindex tag is never seen. Keep this only on a site that should not be crawled.`,
  });
}
