import type { Crawler } from '../crawler';
import { AI_COMPANIES_CRAWLERS } from './aiCompanies';
import { AMAZON_CRAWLERS } from './amazon';
import { ANTHROPIC_CRAWLERS } from './anthropic';
import { APPLE_CRAWLERS } from './apple';
import { BAIDU_CRAWLERS } from './baidu';
import { DATASETS_CRAWLERS } from './datasets';
import { DIFFBOT_CRAWLERS } from './diffbot';
import { GOOGLE_CRAWLERS } from './google';
import { LINK_PREVIEWS_CRAWLERS } from './linkPreviews';
import { META_CRAWLERS } from './meta';
import { MICROSOFT_CRAWLERS } from './microsoft';
import { MOZ_CRAWLERS } from './moz';
import { OPENAI_CRAWLERS } from './openai';
import { SEARCH_ENGINES_CRAWLERS } from './searchEngines';
import { SEMRUSH_CRAWLERS } from './semrush';
import { SEO_TOOLS_CRAWLERS } from './seoTools';
import { TRAINING_TOKEN } from './sharedToken';
import { YANDEX_CRAWLERS } from './yandex';

export const CRAWLERS: readonly Crawler[] = [
  TRAINING_TOKEN,
  ...GOOGLE_CRAWLERS,
  ...MICROSOFT_CRAWLERS,
  ...OPENAI_CRAWLERS,
  ...ANTHROPIC_CRAWLERS,
  ...AI_COMPANIES_CRAWLERS,
  ...META_CRAWLERS,
  ...APPLE_CRAWLERS,
  ...AMAZON_CRAWLERS,
  ...SEARCH_ENGINES_CRAWLERS,
  ...YANDEX_CRAWLERS,
  ...BAIDU_CRAWLERS,
  ...SEO_TOOLS_CRAWLERS,
  ...SEMRUSH_CRAWLERS,
  ...MOZ_CRAWLERS,
  ...DATASETS_CRAWLERS,
  ...DIFFBOT_CRAWLERS,
  ...LINK_PREVIEWS_CRAWLERS,
];
