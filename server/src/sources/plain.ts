import { applyEdits } from '../edits/text/edit';
import type { Analysis } from '../engine/analysis';
import type { Rendering, Source } from './source';

/** A file that crawlers get just as it is. */
export function plainSource(analysis: Analysis): Source {
  const { text } = analysis.file;
  const rendering: Rendering = {
    text,
    key: '',
    sourceOf: (span) => span,
    offsetOf: (offset) => offset,
    rewrites: (edits) => [() => applyEdits(text, edits)],
  };
  return {
    kind: 'plain',
    text,
    branches: [{ analysis, rendering, ways: [[]], liveWays: [[]], label: '', mayBeProduction: true }],
    written: analysis,
    comments: [],
    unseen: '',
    withText: (other) => plainSource(analysis.withText(other)),
  };
}
