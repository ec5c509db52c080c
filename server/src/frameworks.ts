// What we know of the folders and files of web frameworks.

export interface Framework {
  readonly name: string;
  /** A file in the project's root, or else a dependency in its package.json. */
  readonly marker?: RegExp;
  readonly dependency?: string;
  /** A folder that has to be there too, where the marker's name is a common one. */
  readonly beside?: RegExp;
  /** Where it keeps robots.txt, if that is none of the usual folders. */
  readonly source?: string;
  readonly builds: readonly string[];
  /** Every page loads scripts from here. */
  readonly assets?: string;
  /** Its copy of a file in this folder is served in place of an endpoint's text. */
  readonly served?: string;
}

export const FRAMEWORKS: readonly Framework[] = [
  {
    name: 'Next.js',
    marker: /^next\.config\./,
    dependency: 'next',
    builds: ['out'],
    assets: '/_next/static/chunks/',
    served: 'public',
  },
  { name: 'Astro', marker: /^astro\.config\./, builds: ['dist', 'dist/client'], served: 'public' },
  { name: 'Nuxt', marker: /^nuxt\.config\./, builds: ['.output/public', 'dist'], assets: '/_nuxt/', served: 'public' },
  {
    name: 'SvelteKit',
    dependency: '@sveltejs/kit',
    builds: ['build', 'build/client'],
    assets: '/_app/immutable/',
    served: 'static',
  },
  { name: 'Gatsby', marker: /^gatsby-config\./, builds: ['public'] },
  {
    name: 'Eleventy',
    marker: /^(\.eleventy|eleventy\.config)\.[cm]?js$/,
    dependency: '@11ty/eleventy',
    builds: ['_site', 'dist', 'build'],
  },
  { name: 'Hugo', marker: /^hugo\.(toml|ya?ml|json)$/, builds: ['public'] },
  { name: 'Hugo', marker: /^config(\.(toml|ya?ml))?$/, beside: /^(layouts|archetypes)$/, builds: ['public'] },
  { name: 'Hexo', marker: /^_config\.yml$/, beside: /^source$/, builds: ['public'] },
  { name: 'Jekyll', marker: /^_config\.ya?ml$/, builds: ['_site'] },
  { name: 'MkDocs', marker: /^mkdocs\.ya?ml$/, source: 'docs', builds: ['site'] },
];

/** What makes a robots.txt in a way that we can't read. `file` is where it is set up, and holds `sign`. */
export const GENERATORS: readonly { file: RegExp; sign: RegExp; build?: string; server?: string }[] = [
  { file: /^gatsby-config\.\w+$/, sign: /gatsby-plugin-robots-txt/, build: 'public' },
  { file: /^astro\.config\.\w+$/, sign: /astro-robots(-txt)?/, build: 'dist' },
  { file: /^nuxt\.config\.\w+$/, sign: /@nuxtjs\/(robots|seo)|nuxt-simple-robots/, server: 'localhost:3000' },
  { file: /^(hugo|config)\.(toml|ya?ml|json)$/, sign: /enableRobotsTXT/i, build: 'public' },
  { file: /^_config\.ya?ml$/, sign: /jekyll-sitemap/, build: '_site' },
  { file: /^package\.json$/, sign: /hexo-generator-robotstxt/, build: 'public' },
  { file: /robots[^/]*\.11ty\.[cm]?js$/, sign: /robots\.txt/, build: '_site' },
  { file: /^routes\/web\.php$/, sign: /robots\.txt/, server: 'localhost:8000' },
  { file: /(^|\/)urls\.py$/, sign: /robots\\?\.txt/, server: 'localhost:8000' },
  { file: /^config\/routes\.rb$/, sign: /\brobots\b/, server: 'localhost:3000' },
];

export const BUILD_FOLDERS = ['dist', 'out', 'build', '_site'];
/** Where the framework is not known. Those that also build a server put the site one level down. */
export const BUILD_PATHS = [...BUILD_FOLDERS, 'dist/client', 'build/client', '.output/public'];
/** Frameworks copy these into the build as they are. */
export const SERVED_FOLDERS = ['public', 'static'];
export const TEMPLATE_FOLDERS = ['layouts', 'templates', 'views'];
/** Where a project keeps its robots.txt, or what generates it. */
export const SOURCE_FOLDERS = [
  ...SERVED_FOLDERS,
  ...TEMPLATE_FOLDERS,
  'src',
  'source',
  'content',
  'assets',
  'pages',
  'app',
  'routes',
  'server',
];

const WEB_ROOTS = ['public_html', 'www', 'wwwroot', 'htdocs', 'httpdocs'];

/** Whether all that lies in a folder of this name is likely to be on the web, just as it is. */
export const isPublishedFolder = (name: string): boolean =>
  [...BUILD_FOLDERS, ...SERVED_FOLDERS, ...WEB_ROOTS].includes(name.toLowerCase());

/** A file that marks the root of a project. */
export const isMarkerFile = (name: string): boolean =>
  /^(package\.json|composer\.json|Gemfile|config\.toml)$/.test(name) ||
  FRAMEWORKS.some(({ marker, beside }) => !beside && marker?.test(name));

/** The scripts that generate a robots.txt, and that we read. */
const SCRIPTS = {
  // Below `[lang]` or `(group)` it is read only to say that it isn't served.
  next: /(^|\/)app\/([[(][^/]+\/)*robots(\.(page|route))?\.[jt]sx?$/,
  endpoint:
    /(^|\/)((pages|routes)\/(robots\.txt(\.get)?|\[robots\.txt\]|robots\[\.\]txt)|(robots\.txt|\[robots\.txt\]|robots\[\.\]txt)\/(route|\+server))\.m?[jt]sx?$/,
  nextSitemap: /(^|\/)next-sitemap(\.config)?\.[cm]?js$/,
};

export type ScriptKind = keyof typeof SCRIPTS;

export const scriptKindOf = (path: string): ScriptKind | undefined =>
  (Object.keys(SCRIPTS) as ScriptKind[]).find((kind) => SCRIPTS[kind].test(path));

export const isScriptPath = (path: string): boolean => scriptKindOf(path) !== undefined;

/** They match those scripts, and some more. */
export const SCRIPT_GLOBS = [
  '**/*robots*.{ts,js,tsx,jsx,mjs,mts}',
  '**/*robots*/{route,+server}.*',
  '**/next-sitemap*js',
];
export const SCRIPT_LANGUAGES = ['typescript', 'javascript', 'typescriptreact', 'javascriptreact'];
