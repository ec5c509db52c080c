// What we know of the folders and files of web frameworks.

export const BUILD_FOLDERS = ['dist', 'out', 'build', '_site'];
/** Frameworks that also build a server put the site one level down. */
export const BUILD_PATHS = [...BUILD_FOLDERS, 'dist/client', 'build/client', '.output/public'];
/** Frameworks copy these into the build as they are. */
export const SERVED_FOLDERS = ['public', 'static'];
/** Where a project keeps its robots.txt, or what generates it. */
export const SOURCE_FOLDERS = [...SERVED_FOLDERS, 'src', 'source', 'content', 'assets', 'pages', 'app'];
export const TEMPLATE_FOLDERS = ['layouts', 'templates', 'views'];

const WEB_ROOTS = ['public_html', 'www', 'wwwroot', 'htdocs', 'httpdocs'];

/** Whether all that lies in a folder of this name is likely to be on the web, just as it is. */
export const isPublishedFolder = (name: string): boolean =>
  [...BUILD_FOLDERS, ...SERVED_FOLDERS, ...WEB_ROOTS].includes(name.toLowerCase());

/** A file that marks the root of a project. */
export const isMarkerFile = (name: string): boolean =>
  /^(package\.json|_config\.ya?ml|hugo\.(toml|ya?ml)|config\.toml|composer\.json|Gemfile)$/.test(name);

/** The programs that generate a robots.txt, and that we read. */
export const SCRIPT_GLOB = '**/app/robots.{ts,js}';
export const isScriptPath = (path: string): boolean => /(^|\/)app\/robots\.[jt]s$/.test(path);
