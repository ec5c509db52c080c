import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionContext,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { type CrawlerEdit } from '../../edits/crawlers/crawlerEdit';
import { applyEdits, editBetween } from '../../edits/text/edit';
import { listed } from '../../english';
import type { OfferedFix } from '../../lint/consequence';
import { fixAlike } from '../../lint/fixAlike';
import { fixAll } from '../../lint/fixAll';
import { fixesOf } from '../../lint/run';
import type { Finding, Offer } from '../../lint/types';
import { editCrawlers } from '../../project/edit';
import {
  ADD_TOKEN_COMMAND,
  CONFIRM_FIX_COMMAND,
  LANGUAGE_ID,
  SERVER_BLOCK_COMMAND,
  SET_PRODUCTION_COMMAND,
  SHOW_REASON_COMMAND,
} from '../../protocol';
import { linesToPaste } from '../../sources/edit';
import { isStaging } from '../../sources/source';
import { isRule, lineNumber, rowOf } from '../../syntax/line';
import { isName, namedToken } from '../../syntax/tokens';
import { attempt, UserError } from '../../userError';
import { crawlerActions, type CrawlerActions } from './crawlerActions';
import { toDiagnostic } from './diagnostics';
import type { Abilities, OpenDocument } from './openDocument';
import { ruleActions } from './ruleActions';

/** A selection over thousands of problems still gets a menu that a person can read. */
const MOST_FINDINGS = 10;
const FEW_RECORDS = 300;

/** The findings whose fixes make parsers agree on a group. */
const CLEARING = new Set([
  'merged-groups',
  'joined-lines',
  'token-syntax',
  'misspelt-token',
  'misspelt-directive',
  'missing-colon',
  'unparsable-line',
  'invisible-character',
]);

/** One row may write lines in several branches. That with a problem there is the one that the user means. */
function branchFor(document: OpenDocument, { start, end }: Range): OpenDocument {
  const hasProblem = ({ findings }: OpenDocument): boolean =>
    findings.some(({ line }) => rowOf(line) >= start.line && rowOf(line) <= end.line);
  const atCursor = document.branchAt(start);
  return [atCursor, ...document.branches].find(hasProblem) ?? atCursor;
}

export function codeActions(
  document: OpenDocument,
  range: Range,
  context: CodeActionContext,
  abilities: Abilities,
): CodeAction[] {
  const isAskedFor = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? false;
  const wantsAll = !context.only?.length;

  const isAsked = context.triggerKind !== CodeActionTriggerKind.Automatic;
  const isSmall = document.analysis.records.length <= FEW_RECORDS;
  const wantsFixes = wantsAll || isAskedFor(CodeActionKind.QuickFix);
  // Fix-all comes unasked only where it is cheap.
  const wantsFixAll = (wantsAll && isAsked && isSmall) || isAskedFor(CodeActionKind.SourceFixAll);
  const fixes = (): CodeAction[] =>
    isAsked || isSmall
      ? quickFixes(branchFor(document, range), range, abilities)
      : invitation(document, range, context, abilities);
  return [
    ...(wantsFixes ? fixes() : []),
    ...(document.written && wantsFixAll ? fixAllAction(document.written, abilities) : []),
  ];
}

/** Editors ask at every move of the cursor. In a long file that only lights the bulb, and fixes are proved once it is used. */
function invitation(
  document: OpenDocument,
  { start }: Range,
  context: CodeActionContext,
  { ownCommands }: Abilities,
): CodeAction[] {
  const isOurs = context.diagnostics.some(({ source }) => source === LANGUAGE_ID);
  if (!isOurs && document.branchAt(start).lineAt(start)?.role !== 'user-agent') return [];
  const title = 'Show fixes and actions…';
  const command = ownCommands
    ? { title, command: 'editor.action.quickFix' }
    : {
        title,
        command: SHOW_REASON_COMMAND,
        arguments: ['Ask your editor for code actions on this line to see them.'],
      };
  return [{ title, kind: CodeActionKind.QuickFix, command }];
}

/** With the version in it, an editor that checks will not apply the edit to newer text. */
function workspaceEdit(document: OpenDocument, edits: TextEdit[], { versionedEdits }: Abilities): WorkspaceEdit {
  const { uri, version } = document;
  return versionedEdits
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
}

function fixAllAction(document: OpenDocument, abilities: Abilities): CodeAction[] {
  const { analysis } = fixAll(document.analysis, document.options, document.findings);
  if (analysis === document.analysis) return [];
  const edit = workspaceEdit(
    document,
    document.textEdits([editBetween(document.analysis.file.text, analysis.file.text)]),
    abilities,
  );
  return [{ title: 'Apply all safe fixes', kind: CodeActionKind.SourceFixAll, edit }];
}

function quickFixes(document: OpenDocument, range: Range, abilities: Abilities): CodeAction[] {
  const { analysis } = document;
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const isAway = ({ details: { span } }: Finding): number => Number(span.end < start || span.start > end);
  // Enter takes the first fix, which has to be for the problem under the cursor.
  const findings = document.findings
    .filter(({ line }) => rowOf(line) >= range.start.line && rowOf(line) <= range.end.line)
    .slice(0, MOST_FINDINGS)
    .sort((a, b) => isAway(a) - isAway(b));
  const base = (title: string, finding?: Finding): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: finding && [toDiagnostic(document, finding)],
  });
  const reasonAction = (title: string, advice: string, message: string, paste = ''): CodeAction => ({
    ...base(`${title}: ${advice}`),
    command: { title, command: SHOW_REASON_COMMAND, arguments: [`${title}. ${message}`, ...(paste ? [paste] : [])] },
  });
  const toAction = (fix: OfferedFix & { request?: CrawlerEdit }, finding?: Finding): CodeAction => {
    const { source, branch } = document;
    // An action on a crawler is for every branch that may be live, unless the cursor is in one for staging.
    const request = source.kind === 'plain' || isStaging(branch) ? undefined : fix.request;
    const edits = attempt(() =>
      request ? document.asTextEdits(editCrawlers(source, request).edits) : document.textEdits(fix.edits),
    );
    if (edits instanceof UserError)
      return reasonAction(
        `Cannot apply "${fix.title.split(' (')[0]}"`,
        edits.message,
        edits.message,
        linesToPaste(edits),
      );
    if (fix.closesSite && abilities.ownCommands) {
      const command = {
        title: fix.title,
        command: CONFIRM_FIX_COMMAND,
        arguments: [fix.title, document.uri, document.version, edits],
      };
      return { ...base(fix.title, finding), command };
    }
    // "Auto fix" applies a preferred action without showing it.
    return {
      ...base(fix.title, finding),
      isPreferred: fix.safe || undefined,
      edit: workspaceEdit(document, edits, abilities),
    };
  };
  const offerAction = (offer: Offer, finding: Finding): CodeAction => {
    if (offer.kind === 'production') {
      const facts = Object.entries(offer.entries).map(([name, value]) => `${name} is ${JSON.stringify(value)}`);
      const title = `Record that ${listed(facts)} in production`;
      const command = {
        title,
        command: SET_PRODUCTION_COMMAND,
        arguments: [JSON.stringify(offer.entries), document.uri],
      };
      return { ...base(title, finding), command };
    }
    const { kind, token } = offer;
    const title = kind === 'add-token' ? `Add ${token} to your known tokens` : `Make a server rule for ${token}`;
    return {
      ...base(title, finding),
      command: { title, command: kind === 'add-token' ? ADD_TOKEN_COMMAND : SERVER_BLOCK_COMMAND, arguments: [token] },
    };
  };

  const line = document.lineAt(range.start);
  const token = line?.role === 'user-agent' && !line.templated ? namedToken(line.value) : '';
  const isMisspelt = findings.some(
    (finding) =>
      finding.line === line &&
      (finding.code === 'misspelt-token' || (finding.code === 'unknown-token' && finding.details.fixes)),
  );
  const { fixes = [], refusals = [] } = isName(token) && !isMisspelt ? crawlerActions(analysis, token) : {};
  // Editors hide disabled actions, so the reason is an action of its own, with the fix that clears the way below it.
  const refusalActions = ({
    title,
    reason: { message, obstacle },
  }: CrawlerActions['refusals'][number]): CodeAction[] => {
    const cause = document.findings.find((finding) => finding.line === obstacle?.line && CLEARING.has(finding.code));
    const [clearing] = cause && !findings.includes(cause) ? fixesOf(analysis, cause) : [];
    return [
      reasonAction(title, obstacle?.advice ?? message, message),
      ...(clearing
        ? [toAction({ ...clearing, title: `Clear the way on line ${lineNumber(obstacle!.line)}: ${clearing.title}` })]
        : []),
    ];
  };
  // Two findings may share a fix, and an action on a crawler may be one. That action's name then says more.
  const resultOf = ({ edits }: OfferedFix): string =>
    JSON.stringify(editBetween(analysis.file.text, applyEdits(analysis.file.text, edits)));
  const byResult = new Map(fixes.map((fix) => [resultOf(fix), fix]));
  const offered = new Set<string>();
  const unlessOffered = (fix: OfferedFix): OfferedFix[] => {
    const result = resultOf(fix);
    return offered.size < offered.add(result).size ? [byResult.get(result) ?? fix] : [];
  };
  const offers = (isProduction: boolean): CodeAction[] =>
    findings.flatMap((finding) => {
      const { offer } = finding.details;
      return offer && (offer.kind === 'production') === isProduction ? offerAction(offer, finding) : [];
    });
  return [
    // The other fixes would open a branch that is most likely meant to be closed.
    ...offers(true),
    ...findings.flatMap((finding) =>
      [
        ...fixesOf(analysis, finding),
        ...(findings.find(({ code }) => code === finding.code) === finding
          ? fixAlike(analysis, finding, document.findings)
          : []),
      ]
        .flatMap(unlessOffered)
        .map((fix) => toAction(fix, finding)),
    ),
    ...fixes.flatMap(unlessOffered).map((fix) => toAction(fix)),
    ...(line && isRule(line.role) ? ruleActions(analysis, line) : []).map((fix) => toAction(fix)),
    ...refusals.flatMap(refusalActions),
    ...offers(false),
    // Editors list the actions that name a diagnostic first, and silencing should come last.
    ...findings.flatMap((finding) =>
      document
        .silences(finding)
        .map(({ title, edits }) => ({ ...base(title), edit: workspaceEdit(document, edits, abilities) })),
    ),
  ];
}
