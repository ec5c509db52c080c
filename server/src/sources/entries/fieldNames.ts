/** The fields that write lines, in the order of writing. */
export const ENTRY_FIELDS = {
  userAgent: 'User-Agent',
  allow: 'Allow',
  disallow: 'Disallow',
  crawlDelay: 'Crawl-delay',
};
export const FILE_FIELDS = { host: 'Host', sitemap: 'Sitemap' };
