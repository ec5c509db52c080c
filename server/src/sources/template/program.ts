// Renders a template's conditions, and leaves all its other tags as they stand.

import { findExpressions, frontMatterEnd } from '../../syntax/templates';
import type { Decisions } from '../conditions';
import type { Program } from '../source';
import { TemplateText } from './rendering';
import { tagsOf, type Tag } from './tags';
import { isOwn, split, Terms, type Term, type Variables } from './terms';
import { treeOf, type Choice, type Part } from './tree';

const ELSE_TAGS = { go: '{{ else }}', liquid: '{% else %}', ruby: '<% else %>' };

function assign(text: string, { code, dialect, start }: Tag, terms: Terms, variables: Variables): void {
  const [, name = '', declares, value = ''] = /^(\$?\w+)\s*(:?)=([^]*)$/.exec(code)!;
  // Shopify's Liquid assigns only the first operand of a comparison, and LiquidJS the result.
  const isClear =
    !/^\{%[-\s]*assign/.test(text.slice(start, start + 40)) || split(value.trim(), /\s+|[=<>]/).length === 1;
  const block = (!declares && variables.findLast((each) => each.has(name))) || variables.at(-1)!;
  block.set(name, isClear ? terms.of(value, dialect, variables) : terms.unknown(name));
}

function render(text: string, tree: readonly Part[], bodyStart: number, decisions: Decisions): TemplateText {
  const [terms, output] = [new Terms(decisions), new TemplateText(text, bodyStart)];

  function choose(choice: Choice, variables: Variables): void {
    const [{ tag: head }] = choice.arms as [Choice['arms'][0]];
    const termOf = (code: string): Term => terms.of(code, head.dialect, variables);
    const subject = head.role === 'case' ? termOf(head.code) : undefined;
    const isCase = (value: string): boolean => terms.equal(`${head.code} == ${value}`, subject!, termOf(value)).holds();
    for (const { tag, parts, end } of choice.arms.slice(subject ? 1 : 0)) {
      const { role, code, dialect } = tag;
      const term = role === 'else' || role === 'when' ? undefined : termOf(code);
      const isTaken = term
        ? term.holds() !== (role === 'unless')
        : role === 'else' || (subject && split(code, /,|\sor\s/).some(isCase));
      if (!isTaken) continue;
      const block = new Map(role === 'with' || role === 'elseWith' ? [['.', term!]] : []);
      output.enter(choice, end);
      return run(parts, dialect === 'go' ? [...variables, block] : variables);
    }
    output.enter(choice, choice.arms.at(-1)!.end, ELSE_TAGS[head.dialect]);
  }

  function run(parts: readonly Part[], variables: Variables): void {
    for (const part of parts) {
      if (part.type === 'text' || part.type === 'lines') {
        output.write(part, part.type === 'lines');
        continue;
      }
      output.passTag();
      if (part.type === 'choice') choose(part, variables);
      else if (part.type === 'tag' && part.tag.role === 'set') assign(text, part.tag, terms, variables);
      output.passTag();
    }
  }

  run(tree, [new Map<string, Term>()]);
  return output;
}

/** Absent where it has no tag that we follow, or its tags don't pair up. */
export function templateProgram(text: string, fileName: string): Program | undefined {
  // EJS has ERB's brackets around JavaScript, and a template that extends another writes only its blocks.
  if (/\.ejs$/i.test(fileName) || /\{%[-\s]*(extends|layout)\b/.test(text)) return undefined;
  const start = text.startsWith('\uFEFF') ? 1 : 0;
  const matterEnd = frontMatterEnd(text, start);
  const bodyStart = matterEnd > 0 ? matterEnd + (text.startsWith('\r\n', matterEnd) ? 2 : 1) : start;
  const tags = tagsOf(text, bodyStart, fileName);
  const tree = treeOf(text, bodyStart, tags);
  if (!tree?.some(({ type }) => type === 'choice' || type === 'tag')) return undefined;
  const codeOf = ({ start, end }: Tag): string => text.slice(start, end);
  return {
    run: (decisions) => render(text, tree, bodyStart, decisions),
    unseen(renderings, ways) {
      const hasUnknowns =
        ways.flat().some(isOwn) || renderings.some((each) => findExpressions(each.text, false).length > 0);
      return [
        text.slice(start, Math.max(start, matterEnd)),
        ...tags.filter(({ role }) => hasUnknowns && role === 'set').map(codeOf),
      ]
        .join()
        .replace(/\r\n?/g, '\n');
    },
  };
}
