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
const SOURCE_REFERENCE = /\{\{|\{%|<%|<\?|%PUBLIC_URL%|%sveltekit|^\.?\/?src\/.*\.[jt]sx?$|\.(tsx?|jsx|scss|vue)$/;

const HERE = 'http://site.invalid';

/** Thousands of pages name the same few files, so each reference is worked out and kept once. */
export class References {
  private readonly known = new Map<string, Reference | undefined>();

  resolve(kind: ResourceKind, written: string, base: string): Reference | undefined {
    const key = `${kind} ${/^(\/|https?:)/.test(written) && !base.startsWith('http') ? '' : base} ${written}`;
    if (!this.known.has(key)) {
      const url = resolved(written, base);
      // A piece of a string would keep the whole page in memory, and a copy does not.
      this.known.set(structuredClone(key), url === undefined ? undefined : { kind, url });
    }
    return this.known.get(key);
  }
}

function resolved(written: string, base: string): string | undefined {
  try {
    const url = new URL(written, base.startsWith('http') ? base : HERE + base);
    if (!/^https?:$/.test(url.protocol)) return undefined;
    return (url.origin === HERE ? '' : url.origin) + url.pathname + url.search;
  } catch {
    return undefined;
  }
}

function kindOfLink({ rel = '', as }: Record<string, string>): ResourceKind | undefined {
  if (/\bstylesheet\b/i.test(rel) || (/\bpreload\b/i.test(rel) && as === 'style')) return 'stylesheet';
  if (/\bmodulepreload\b/i.test(rel) || (/\bpreload\b/i.test(rel) && as === 'script')) return 'script';
  return /(^|\s)icon\b/i.test(rel) ? 'icon' : undefined;
}

/** `folder` is the URL of the page's folder. Absent where the page is evidently a source that is yet to be built. */
export function readPage(html: string, folder: string, known: References): PageFacts | undefined {
  const references = new Set<Reference>();
  let [base, noindex, isRedirect, isSource] = [folder, false, false, SOURCE_START.test(html.slice(0, 200))];
  let canonical: string | undefined;
  const add = (kind: ResourceKind | undefined, written: string | undefined): void => {
    if (!kind || !written || written.length > 2000 || written.startsWith('data:')) return;
    if (SOURCE_REFERENCE.test(written)) {
      // An image in a client-side template is no sign of a source.
      isSource ||= kind === 'script' || kind === 'stylesheet' || kind === 'icon';
      return;
    }
    const reference = known.resolve(kind, written.trim(), base);
    if (reference) references.add(reference);
  };
  const onMeta = ({
    name = '',
    property = name,
    content = '',
    'http-equiv': header = '',
  }: Record<string, string>): void => {
    if (/^(robots|googlebot)$/i.test(name)) noindex ||= /\b(noindex|none)\b/i.test(content);
    else if (/^(og|twitter):image$/i.test(property)) add('preview', content);
    else if (/^refresh$/i.test(header)) isRedirect ||= /url\s*=/i.test(content);
  };
  new Parser({
    onopentag(tag, attributes) {
      if (tag === 'img') add('image', attributes.src);
      else if (tag === 'script' && !('nomodule' in attributes)) add('script', attributes.src);
      else if (tag === 'meta') onMeta(attributes);
      else if (tag === 'base' && attributes.href) base = resolved(attributes.href, folder) ?? folder;
      else if (tag === 'link' && /^canonical$/i.test(attributes.rel ?? ''))
        canonical ??= resolved(attributes.href ?? '', base);
      else if (tag === 'link') add(kindOfLink(attributes), attributes.href);
    },
  }).end(html);
  return isSource ? undefined : { references: [...references], canonical, noindex, isRedirect };
}
