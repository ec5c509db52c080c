// Turns an edit of the generated text into one of the literals that write it.

import type { Node } from '@babel/types';
import { applyEdits, replacing } from '../../edits/text/edit';
import { parse } from '../../syntax/parse';
import { UserError } from '../../userError';
import { bare, codeOf, spanOf } from '../script/syntax';
import { type Intent } from '../source';
import { CodePatch, membersOf } from './codePatch';
import { CodeStyle } from './codeStyle';
import { changeFields, notLiteral, setProperty, type Reach } from './fields';
import type { Entry } from './output';
import { type Output } from './output';
import { entryTypesIn, fits } from './ownTypes';
import { contentOf, matchEntries, wantedFrom, type Wanted } from './wanted';

type Reread = (text: string) => Output;

/** First at the constants, and else at the entry that uses them. */
export function rewritesOf(output: Output, text: string, intent: Intent, reread: Reread): (() => string)[] {
  const wanted = wantedFrom(text);
  return (['constants', 'entry'] as const).map((reach) => () => {
    if (intent === 'crawlers' && parse(output.text).dynamic)
      throw new UserError('Some rules are known only when the site is built, so no edit is sure to do that.');
    const result = translated(output.withRules?.(reread) ?? output, wanted, reach, reread);
    requireRestKept(output, reread(result), wanted);
    return result;
  });
}

function requireRestKept(before: Output, after: Output, wanted: Wanted): void {
  const contents = ({ entries, root }: Wanted): string => [...entries.map(contentOf).sort(), contentOf(root)].join();
  if (contents(wantedFrom(after.text)) !== contents(wanted))
    throw new UserError('The values that it needs are computed, or shared with other rules.');
  before.module.requireKeptIn(after.module);
  const types = entryTypesIn(before.module);
  const misfits = ({ entries }: Output): number =>
    entries.filter((entry) => !types.some((type) => fits(entry, type))).length;
  if (types.length > 0 && misfits(after) > misfits(before))
    throw new UserError("The new rule would not fit the file's own type.");
}

function translated(output: Output, wanted: Wanted, reach: Reach, reread: Reread): string {
  const source = output.module;
  const old = wantedFrom(output.text);
  if (old.entries.length !== output.entries.length)
    throw new UserError('Its strings or empty lists join or split groups.');
  const patch = new CodePatch(new CodeStyle(output));
  const matches = matchEntries(old.entries, wanted.entries);
  const isMapped = ({ value }: Entry): boolean => !value.slot && output.entries.length > 1;

  const added: { fields: Wanted['root']; after: Entry | undefined }[] = [];
  const kept = new Set<Entry>();
  let after: Entry | undefined;
  wanted.entries.forEach((fields, at) => {
    const match = matches[at];
    const entry = match === undefined ? undefined : output.entries[match];
    after = entry ?? after;
    const isSame = entry && contentOf(old.entries[match!]!) === contentOf(fields);
    // An entry that `.map` makes leaves its list, and is written out.
    if (!entry || (!isSame && reach === 'entry' && isMapped(entry))) return void added.push({ fields, after });
    kept.add(entry);
    changeFields(patch, entry, old.entries[match!]!, fields, reach);
  });
  changeFields(patch, output.root, old.root, wanted.root, reach);
  const going = output.entries.filter((entry) => !kept.has(entry));
  if (added.length + going.length === 0) return patch.apply();

  const field = output.rules;
  const rules = field?.value();
  if (!field || !rules || rules.kind === 'unknown') throw notLiteral(output.root.value.node);
  if (rules.node.type !== 'ArrayExpression') {
    if (bare(field.property.value).type === 'ArrayExpression') throw notLiteral(rules.node);
    return translated(reread(withRulesInArray(output)), wanted, reach, reread);
  }
  const list = rules.node;
  const code = codeOf(source.text, list);
  if (
    added.length > 1 &&
    membersOf(list).length > 0 &&
    !/[\r\n]/.test(code) &&
    !source.comments.some(({ lastRow }) => lastRow === list.loc!.start.line - 1)
  ) {
    const members = membersOf(list).map((member) => codeOf(source.text, member));
    const tall = patch.style.bracketed('[]', members, patch.style.indentAt(list.start!), true);
    return translated(reread(applyEdits(source.text, [replacing(spanOf(list), tall)])), wanted, reach, reread);
  }
  for (const entry of going) removeEntry(patch, entry, list);
  for (const { fields, after: neighbour } of added) {
    const model = membersOf(list).findLast(({ type }) => type === 'ObjectExpression');
    const isTall = model !== undefined && model.loc!.start.line < model.loc!.end.line;
    patch.add(list, neighbour?.value.outer, (indent) => patch.style.entry(fields, indent, isTall));
  }
  return patch.apply();
}

function removeEntry(patch: CodePatch, { value, items }: Entry, rules: Node): void {
  const [agent, second] = items.get('userAgent') ?? [];
  const slot = value.slot ?? (second ? undefined : agent?.slot);
  if (!slot) throw notLiteral(value.node);
  patch.remove(slot.list, slot.element);
  // TypeScript cannot tell the type of `const bots = []`.
  if (slot.list !== rules && patch.empties(slot.list))
    throw new UserError(`It would leave the list on line ${slot.list.loc!.start.line} empty.`);
}

/** `rules: { … }` as `rules: [{ … }]`, with the same meaning. */
function withRulesInArray(output: Output): string {
  const source = output.module;
  const patch = new CodePatch(new CodeStyle(output));
  const { style } = patch;
  const field = output.rules;
  const { property } = field!;
  const rules = field!.value();
  // In an array, Next.js's types ask for a `userAgent`.
  if (rules.kind === 'object' && rules.node.type === 'ObjectExpression' && !rules.fields.has('userAgent')) {
    patch.add(rules.node, undefined, (indent) => style.property('userAgent', ['*'], indent));
    return patch.apply();
  }
  // A constant's type, or the other arm of a condition, may allow only the whole of `rules`.
  const isChosen = rules.kind === 'object' && bare(property.value) !== rules.node;
  const node = isChosen ? rules.node : property.value;
  const code =
    (rules.kind === 'list' ? '...' : '') +
    codeOf(source.text, node).replace(/(\r\n|\r|\n)(?![\r\n])/g, `$1${style.unit}`);
  const array = style.bracketed('[]', [code], style.indentAt(node.start!), style.startsLine(property) && !isChosen);
  if (isChosen) patch.replace(spanOf(node), array);
  else setProperty(patch, property, array);
  return patch.apply();
}
