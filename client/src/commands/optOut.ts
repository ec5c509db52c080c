// What the AI opt-out says once it is in place, and the offer to keep it true.

import { window, type TextDocument } from 'vscode';
import {
  unlinked,
  type Candidate,
  type Candidates,
  type ExpectEntry,
  type Selection,
} from '../../../server/src/protocol';
import type { Server } from '../server';
import { recordWish } from './expectations';

const TRAINING = 'ai-training';
const EVERY_URL = ['/*'];
const WHOLE_SET: ExpectEntry = { purposes: [TRAINING], blocked: EVERY_URL };
const EXPECT = 'Always Check This';
const SHOW_EXTRAS = 'Show Unverified Names';

export const OPT_OUT: Selection = { action: 'block', purposes: [TRAINING] };

export const isOptOut = ({ action, purposes, partly, paths }: Selection): boolean =>
  action === 'block' && !partly && !paths && purposes?.includes(TRAINING) === true;

/** The chosen crawlers, and the members of the set that were blocked before or are through another's group. */
async function blockedNow(server: Server, document: TextDocument, chosen: readonly Candidate[]): Promise<string[]> {
  // The overview lists CCBot under another purpose, so the members come from those that have something to allow.
  const [{ candidates }, { sections }] = await Promise.all([
    server.ask('robotsTxt/candidates', { uri: document.uri.toString(), ...OPT_OUT, action: 'allow' }),
    server.overview(document),
  ]);
  const rows = sections.flatMap(({ crawlers }) => crawlers);
  const members = candidates.filter(({ token }) => rows.some((row) => row.token === token && row.status === 'blocked'));
  return [...new Set([...members, ...chosen].map(({ token }) => token))];
}

/** The entry that keeps what the file blocks of AI training now, if anything. */
export async function presentOptOut(server: Server, document: TextDocument): Promise<ExpectEntry | undefined> {
  const { candidates } = await server.ask('robotsTxt/candidates', { uri: document.uri.toString(), ...OPT_OUT });
  if (!candidates.some(({ included, isExempt }) => included || isExempt)) return WHOLE_SET;
  const crawlers = await blockedNow(server, document, []);
  return crawlers.length > 0 ? { crawlers, blocked: EVERY_URL } : undefined;
}

export async function announceOptOut(
  server: Server,
  document: TextDocument,
  offered: readonly Candidate[],
  chosen: readonly Candidate[],
): Promise<void> {
  const left = offered
    .filter((each) => (each.included || each.isExempt) && !chosen.includes(each))
    .map(({ token }) => token);
  const isWhole = left.length === 0;
  const entry = isWhole ? WHOLE_SET : { crawlers: await blockedNow(server, document, chosen), blocked: EVERY_URL };
  const done = isWhole ? 'The file now opts out of AI training.' : 'The ticked crawlers are now blocked.';
  if (
    await window.showInformationMessage(
      `${done} Save this in robotstxt.config.json, to get an error if it ever changes?`,
      EXPECT,
    )
  )
    await recordWish(
      server,
      document.uri,
      isWhole ? { entry } : { entry, dropped: { crawlers: left, blocked: EVERY_URL } },
    );
}

/** For a set with no member left to block. `showExtras` opens the list of the names that are only offered. */
export async function sayOptedOut(
  server: Server,
  document: TextDocument,
  { candidates, note = '' }: Candidates,
  showExtras: () => Promise<void>,
): Promise<void> {
  const buttons = candidates.length > 0 ? [EXPECT, SHOW_EXTRAS] : [EXPECT];
  const pressed = await window.showInformationMessage(unlinked(`Nothing to change. ${note}`), ...buttons);
  if (pressed === EXPECT) await recordWish(server, document.uri, { entry: WHOLE_SET });
  if (pressed === SHOW_EXTRAS) await showExtras();
}
