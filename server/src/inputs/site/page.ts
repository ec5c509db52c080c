// What one HTML page loads and says of itself.

import { Parser } from 'htmlparser2';
import type { ResourceKind } from './site';

export interface Reference {
  readonly kind: ResourceKind;
  /** A path, or a full URL where the page names a host. */
  readonly url: string;
}

export interface PageFacts {
  readonly references: readonly Reference[];
  readonly canonical: string | undefined;
  readonly noindex: boolean;
  readonly isRedirect: boolean;
}

/** Front matter, or markers that a build replaces. A built page may quote such things, but only in its text. */
const SOURCE_START = /^\uFEFF?\s*(---\s*[\r\n]|\+\+\+\s*[\r\n]|\{%|\{\{|<\?php|<%)/;
const SOURCE_REFERENCE = /\{\{|\{%|<%|<\?|%PUBLIC_URL%|%sveltekit|\.(tsx?|jsx|scss|vue)$/;

/** In a project, Vite bundles such a script. */
const BUNDLED = /^\.?\/?src\/.*\.js$/;
const HERE = 'http://site.invalid';

/** A piece of a string would keep the whole page in memory, and a copy does not. */
const copyOf = (text: string): string => JSON.parse(JSON.stringify(text)) as string;

/** `unbuilt` stands for a marker that a build replaces. */
type Target = Reference | 'unbuilt' | 'nothing';

/** Thousands of pages name the same few files, so each reference is worked out and kept once. */
export class References {
  /** By URL, and by each way of writing one that means the same on every page. */
  private readonly known: Record<ResourceKind, Map<string, Reference>> = {
    stylesheet: new Map(),
    script: new Map(),
    icon: new Map(),
    preview: new Map(),
    image: new Map(),
  };

  constructor(private readonly mayBeUnbuilt = false) {}

  resolve(kind: ResourceKind, written: string, base: string): Target {
    const known = this.known[kind];
    const isFixed = written.startsWith('/') ? base.startsWith('/') : /^https?:\/\//.test(written);
    const found = isFixed && known.get(written);
    if (found) return found;
    if (SOURCE_REFERENCE.test(written) || (this.mayBeUnbuilt && BUNDLED.test(written))) return 'unbuilt';
    const url = resolved(written.trim(), base);
    if (url === undefined) return 'nothing';
    let target = known.get(url);
    if (!target) {
      target = { kind, url: copyOf(url) };
      known.set(target.url, target);
    }
    if (isFixed && written !== url) known.set(copyOf(written), target);
    return target;
  }
}

/** Steps up, and then a path with nothing to escape or remove. */
const PLAIN_PATH = /^(\/|(?:\.\.?\/)*)((?:[\w~-][\w.~-]*\/)*(?:[\w~-][\w.~-]*)?)$/;
const PLAIN_FOLDER = /^\/(?:[\w~-][\w.~-]*\/)*$/;

export function resolved(written: string, base: string): string | undefined {
  // Most are plain, and parsing them as URLs would cost a tenth of the whole read.
  const plain = PLAIN_PATH.exec(written);
  if (plain && PLAIN_FOLDER.test(base)) {
    const steps = plain[1]!;
    if (steps === '/') return written;
    let end = base.length - 1;
    for (let at = steps.indexOf('..'); at >= 0; at = steps.indexOf('..', at + 2)) end = base.lastIndexOf('/', end - 1);
    return base.slice(0, end + 1) + plain[2]!;
  }
  try {
    const { protocol, origin, pathname, search } = new URL(written, base.startsWith('http') ? base : HERE + base);
    if (protocol !== 'https:' && protocol !== 'http:') return undefined;
    return (origin === HERE ? '' : origin) + pathname + search;
  } catch {
    return undefined;
  }
}

/** A tag with the attributes that matter. Of two with one name, the first counts. */
class Tag {
  src: string | undefined = undefined;
  href: string | undefined = undefined;
  rel: string | undefined = undefined;
  as: string | undefined = undefined;
  name: string | undefined = undefined;
  property: string | undefined = undefined;
  content: string | undefined = undefined;
  header: string | undefined = undefined;
  isNoModule = false;

  constructor(readonly element: string) {}

  take(attribute: string, value: string): void {
    if (attribute === 'src') this.src ??= value;
    else if (attribute === 'href') this.href ??= value;
    else if (attribute === 'rel') this.rel ??= value;
    else if (attribute === 'as') this.as ??= value;
    else if (attribute === 'name') this.name ??= value;
    else if (attribute === 'property') this.property ??= value;
    else if (attribute === 'content') this.content ??= value;
    else if (attribute === 'http-equiv') this.header ??= value;
    else if (attribute === 'nomodule') this.isNoModule = true;
  }
}

/** The parser's own objects of attributes, one for every tag, would cost more than all the rest that is done here. */
function tagsIn(html: string): Tag[] {
  const tags: Tag[] = [];
  let tag: Tag | undefined;
  new Parser({
    onopentagname(name) {
      const matters = name === 'img' || name === 'link' || name === 'meta' || name === 'script' || name === 'base';
      tag = matters ? new Tag(name) : undefined;
      if (tag) tags.push(tag);
    },
    onattribute: (name, value) => tag?.take(name, value),
  }).end(html);
  return tags;
}

function kindOfLink({ rel = '', as }: Tag): ResourceKind | undefined {
  if (rel === 'stylesheet' || /\bstylesheet\b/i.test(rel) || (as === 'style' && /\bpreload\b/i.test(rel)))
    return 'stylesheet';
  if (/\bmodulepreload\b/i.test(rel) || (as === 'script' && /\bpreload\b/i.test(rel))) return 'script';
  return /(^|\s)icon\b/i.test(rel) ? 'icon' : undefined;
}

/** `folder` is the URL of the page's folder. Absent where the page is evidently a source that is yet to be built. */
export function readPage(html: string, folder: string, known: References): PageFacts | undefined {
  const references = new Set<Reference>();
  let [base, noindex, isRedirect, isSource] = [folder, false, false, SOURCE_START.test(html.slice(0, 200))];
  let canonical: string | undefined;
  const add = (kind: ResourceKind | undefined, written: string | undefined): void => {
    if (!kind || !written || written.length > 2000 || written.startsWith('data:')) return;
    const target = known.resolve(kind, written, base);
    // An image in a client-side template is no sign of a source.
    if (target === 'unbuilt') isSource ||= kind === 'script' || kind === 'stylesheet' || kind === 'icon';
    else if (target !== 'nothing') references.add(target);
  };
  for (const tag of tagsIn(html)) {
    const { element, src, href, rel = '', name = '', property = name, content = '', header = '' } = tag;
    if (element === 'img') add('image', src);
    else if (element === 'script') add(tag.isNoModule ? undefined : 'script', src);
    else if (element === 'base') base = href ? (resolved(href, folder) ?? folder) : base;
    else if (element === 'link' && /^canonical$/i.test(rel)) canonical ??= resolved(href ?? '', base);
    else if (element === 'link') add(kindOfLink(tag), href);
    else if (/^(robots|googlebot)$/i.test(name)) noindex ||= /\b(noindex|none)\b/i.test(content);
    else if (/^(og|twitter):image$/i.test(property)) add('preview', content);
    else if (/^refresh$/i.test(header)) isRedirect ||= /url\s*=/i.test(content);
  }
  return isSource
    ? undefined
    : { references: [...references], canonical: canonical && copyOf(canonical), noindex, isRedirect };
}
