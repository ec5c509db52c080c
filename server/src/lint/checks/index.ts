import { INCOMPLETE } from '../incomplete';
import type { Check, Code } from '../types';
import * as list from './list';

export const CHECKS: readonly Check[] = Object.values(list);

export const CODES: readonly Code[] = [INCOMPLETE, ...CHECKS.flatMap((check) => check.codes)].sort((a, b) =>
  a.code < b.code ? -1 : 1,
);
