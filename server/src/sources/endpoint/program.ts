// A route that returns the text itself, as in Astro, Next.js, SvelteKit, Nuxt and Remix.

import { applyEdits, type Edit } from '../../edits/text/edit';
import { UserError } from '../../userError';
import type { BuiltIn, Library } from '../script/builtIns';
import type { Module } from '../script/module';
import { lookUp } from '../script/operators';
import type { Outside } from '../script/outside';
import { awaited, isNullish, isPlain, plain, unknown, type Value } from '../script/values';
import type { Intent, Program, Rendering } from '../source';
import { StretchedText } from '../stretches';
import { Chunks } from './chunks';

/** With any other status than 200, crawlers don't read the text. */
const response: BuiltIn = ({ outside, node, args: [body, options] }) => {
  const status = options?.kind === 'object' ? lookUp(outside, node, options, plain(node, 'status')) : options;
  const isFine = !status || isNullish(status) || (isPlain(status) && status.value === 200);
  return body && isFine ? { ...unknown(node), body } : undefined;
};

const unchanged: BuiltIn = ({ args }) => args[0];

const LIBRARY: Library = new Map([
  ...['Response', 'NextResponse', '@sveltejs/kit:text'].map((name) => [name, response] as const),
  ...['defineEventHandler', 'eventHandler', 'defineCachedEventHandler', 'cachedEventHandler'].map(
    (name) => [name, unchanged] as const,
  ),
  // These change only the indentation, which crawlers ignore.
  ...['dedent', 'outdent', 'stripIndent', 'stripIndents'].map((name) => [name, unchanged] as const),
]);

class EndpointText extends StretchedText implements Rendering {
  private readonly fallbacks: { readonly offset: number; readonly text: string }[] = [];

  constructor(
    private readonly module: Module,
    outside: Outside,
    body: Value,
  ) {
    super();
    for (const { text, fallback, ...stretch } of new Chunks(outside).of(body)) {
      if (fallback) this.fallbacks.push({ offset: this.text.length, text: fallback });
      this.append(text, stretch);
    }
  }

  fallbackAt(start: number): string | undefined {
    return this.fallbacks.find(({ offset }) => offset >= start && !/[\r\n]/.test(this.text.slice(start, offset)))?.text;
  }

  rewrites(edits: readonly Edit[], _intent: Intent, reread: (text: string) => Rendering): (() => string)[] {
    const candidates = this.inPlace(edits);
    if (candidates.length === 0)
      return [
        () => {
          throw new UserError('That part of the text is computed.');
        },
      ];
    return candidates.map((each) => () => {
      const text = applyEdits(this.module.text, each);
      this.module.requireKeptIn((reread(text) as EndpointText).module);
      return text;
    });
  }
}

export const endpointProgram = (module: Module): Program =>
  module.program((exportOf, outside) => {
    const handler = ['GET', 'loader', 'ALL', 'get', 'default'].map(exportOf).find(Boolean);
    if (handler?.kind !== 'function') throw new UserError('It exports no GET handler or loader of its own.');
    const result = awaited(handler.call([unknown(handler.node, { id: 'the request', names: ['context'] })]));
    // Nuxt takes the text itself, and Astro before version 3 `{ body }`.
    const body =
      (result.kind === 'unknown' ? result.body : result.kind === 'object' && result.fields.get('body')?.value()) ||
      result;
    const isText = isPlain(body) ? typeof body.value === 'string' : body.kind === 'unknown';
    return new EndpointText(module, outside, isText ? body : unknown(body.node));
  }, LIBRARY);
