// What the panel and its page say to each other.

import type { CompareResult, Overview, Selection, UrlReport } from '../../../server/src/protocol';
import type { BaselineKind } from '../baseline';

export type Tab = 'overview' | 'urls' | 'changes';

export type FromView =
  | { readonly type: 'ready' }
  | { readonly type: 'tab'; readonly tab: Tab }
  | { readonly type: 'list'; readonly list: string }
  | { readonly type: 'agent'; readonly agent: string }
  | { readonly type: 'more' }
  | { readonly type: 'sitemap' }
  | { readonly type: 'baseline'; readonly kind: BaselineKind }
  | { readonly type: 'reveal'; readonly line: number }
  | { readonly type: 'edit'; readonly selection: Selection };

export type Answer =
  | { readonly tab: 'overview'; readonly overview: Overview }
  | { readonly tab: 'urls'; readonly report: UrlReport; readonly sitemap: string | undefined }
  | { readonly tab: 'changes'; readonly comparison: CompareResult; readonly baseline: string };

export type ToView =
  | { readonly type: 'show'; readonly tab: Tab }
  | { readonly type: 'tokens'; readonly tokens: readonly string[] }
  | { readonly type: 'answer'; readonly answer: Answer }
  | { readonly type: 'error'; readonly message: string };
