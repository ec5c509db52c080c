// Not `robots.txt.*`: robots.txt.ts and robots.txt.php are programs that write one.
const TEMPLATE_ENDINGS = 'liquid erb njk j2 jinja jinja2 twig hbs ejs tmpl tpl template example sample dist'.split(' ');

/** The files that the editor and `check` take for a robots.txt, in any letter case. */
export const FILE_PATTERNS = [
  'robots.txt',
  'robot.txt',
  'robots.*.txt',
  'robots-*.txt',
  // Rails calls the format "text".
  'robots.text.erb',
  // Eleventy takes the served name from the front matter.
  'robots.njk',
  'robots.liquid',
  // Nuxt's module adds its rules to its own.
  '_robots.txt',
  ...TEMPLATE_ENDINGS.map((ending) => `robots.txt.${ending}`),
];

export function isRobotsFileName(fileName: string): boolean {
  const name = fileName.toLowerCase();
  return FILE_PATTERNS.some((pattern) => {
    const [head = '', tail] = pattern.split('*');
    return tail === undefined ? name === head : name.startsWith(head) && name.slice(head.length).endsWith(tail);
  });
}

/** `robots.txt.template` or `robots.template.txt`: something fills in its variables before it is served. */
export const isTemplateName = (fileName: string): boolean =>
  fileName
    .toLowerCase()
    .split(/[.-]/)
    .slice(1)
    .some((part) => TEMPLATE_ENDINGS.includes(part));

/** A program, which may write a robots.txt but is none. */
export const isProgramName = (fileName: string): boolean =>
  /\.([cm]?[jt]sx?|astro|vue|svelte|php|py|rb|go|rs|java|kt|cs|exs?|sh|pl)$/i.test(fileName);

/** `robots.staging.txt` or `robots-dev.txt`: a version for a site that is not meant to be found. */
export const isForStaging = (fileName: string): boolean =>
  /[._-](stag(e|ing)|stg|test(ing)?|dev(elop(ment)?)?|preview|preprod|non-?prod(uction)?|qa|uat|local|sandbox)\d*(?![a-z])/i.test(
    fileName,
  );

/** A server finds robots.txt only in small letters, and an example is no template. */
export const isDeployedName = (fileName: string): boolean =>
  isServedName(fileName) &&
  /^robots\.te?xt(?!.*\.(example|sample|dist)$)|^robots\.((tmpl|tpl|template)\.txt|njk|liquid)$/.test(fileName);

/** The file that the site serves, or a template of it; not a variant such as `robots.staging.txt`. */
export function isServedName(fileName: string): boolean {
  const [first, ...rest] = fileName.toLowerCase().split(/[.-]/);
  return first === 'robots' && rest.every((part) => ['txt', 'text', ...TEMPLATE_ENDINGS].includes(part));
}
