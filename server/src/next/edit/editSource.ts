// Turns an edit of the generated text into one of the source, and proves it by reading the source again.

import type { Node } from '@babel/types';
import { applyEdits, replacing, type Edit } from '../../edits/text/edit';
import { compare } from '../../engine/compare/compare';
import { meansTheSame } from '../../engine/compare/sameMeaning';
import { attempt, UserError } from '../../userError';
import type { Entry } from '../output';
import { fits } from '../ownTypes';
import { readNextSource, type Branch, type NextSource } from '../source';
import { bare, codeOf, spanOf } from '../syntax';
import { CodePatch, membersOf } from './codePatch';
import { changeFields, notLiteral, setProperty, type Reach } from './fields';
import { Style } from './style';
import { contentOf, matchEntries, wantedFrom, type Wanted } from './wanted';

/** A `fix` is about its own lines. An edit for `crawlers` promises something of the whole site. */
export type Intent = 'fix' | 'crawlers';

/** The new source. Throws a `UserError` where no edit can be proved. */
export function editSource(source: NextSource, branch: Branch, edits: readonly Edit[], intent: Intent): string {
  const result = attempt(() => provedSource(source, branch, applyEdits(branch.output.text, edits), intent));
  if (result instanceof UserError) throw new UserError(`${result.message} Change the source by hand.`);
  return result;
}

function provedSource(source: NextSource, branch: Branch, text: string, intent: Intent): string {
  if (intent === 'crawlers' && branch.analysis.file.dynamic)
    throw new UserError('Some rules are known only when the source runs, so no edit is sure to do that.');
  if (text === branch.output.text) return source.text;
  if (intent === 'crawlers' && source.branches.filter(({ isStaging }) => !isStaging).length > 1)
    throw new UserError('More than one branch of the source may be the live one.');
  const [position, wanted] = [source.branches.indexOf(branch), wantedFrom(text)];
  const edited = (reach: Reach): string => {
    const after = readNextSource(translated(source, position, wanted, reach));
    // An edit that closes or opens a branch may change their order.
    const twinOf = ({ condition }: Branch): Branch | undefined =>
      after.branches.find((each) => each.condition === condition);
    const twin = twinOf(branch);
    if (!twin || after.branches.length !== source.branches.length || !writes(twin, branch, text, wanted))
      throw new UserError('The values that it needs are computed, or shared with other rules.');
    if (after.exported !== source.exported) throw new UserError('It would change a constant that other files may use.');
    if (after.comments.length < source.comments.length) throw new UserError('It would remove a comment.');
    const misfits = ({ output }: Branch): number =>
      output.entries.filter((entry) => !source.entryTypes.some((type) => fits(entry, type))).length;
    if (source.entryTypes.length > 0 && misfits(twin) > misfits(branch))
      throw new UserError("The new rule would not fit the file's own type.");
    const touched = source.branches.find(
      (other) => other !== branch && !isUnharmed(other, twinOf(other), branch, twin),
    );
    if (touched) throw new UserError(`It would also change the branch where ${touched.condition}.`);
    return after.text;
  };
  const first = attempt(() => edited('constants'));
  return first instanceof UserError ? edited('entry') : first;
}

function writes({ analysis, output }: Branch, before: Branch, text: string, wanted: Wanted): boolean {
  const contents = ({ entries, root }: Wanted): string => [...entries.map(contentOf).sort(), contentOf(root)].join();
  return (
    contents(wantedFrom(output.text)) === contents(wanted) &&
    meansTheSame(before.analysis.withText(text), analysis) === 'proved'
  );
}

function differenceOf(before: Branch, after: Branch): string {
  const [old, current] = [before, after].map(({ output }) => new Set(output.text.split('\n'))) as [
    Set<string>,
    Set<string>,
  ];
  return JSON.stringify([[...old].filter((line) => !current.has(line)), [...current].filter((line) => !old.has(line))]);
}

/** Branches may share a literal. A staging branch then must open nothing, and any other change in the same way. */
function isUnharmed(before: Branch, after: Branch | undefined, edited: Branch, result: Branch): boolean {
  if (!after || before.output.text === after.output.text) return after !== undefined;
  const { access, exact } = compare(before.analysis, after.analysis, { job: 'fix' });
  if (before.isStaging) return exact && !access.some(({ gains }) => gains);
  return !edited.isStaging && differenceOf(before, after) === differenceOf(edited, result);
}

function translated(source: NextSource, position: number, wanted: Wanted, reach: Reach): string {
  const { output } = source.branches[position]!;
  const old = wantedFrom(output.text);
  if (old.entries.length !== output.entries.length)
    throw new UserError('Its strings or empty lists join or split groups.');
  const patch = new CodePatch(new Style(source, output));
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

  const root = output.root.value;
  const field = root.kind === 'object' ? root.fields.get('rules') : undefined;
  const rules = field?.value();
  if (!field || !rules || rules.kind === 'unknown') throw notLiteral(root.node);
  if (rules.node.type !== 'ArrayExpression') {
    if (bare(field.property.value).type === 'ArrayExpression') throw notLiteral(rules.node);
    return translated(readNextSource(withRulesInArray(source, position)), position, wanted, reach);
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
    return translated(
      readNextSource(applyEdits(source.text, [replacing(spanOf(list), tall)])),
      position,
      wanted,
      reach,
    );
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
function withRulesInArray(source: NextSource, position: number): string {
  const { output } = source.branches[position]!;
  const patch = new CodePatch(new Style(source, output));
  const { style } = patch;
  const field = output.root.value.kind === 'object' ? output.root.value.fields.get('rules')! : undefined;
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
