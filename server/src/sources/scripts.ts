// All that needs the parser. Reach it through a lazy import.

import type { ScriptKind } from '../frameworks';
import { endpointProgram } from './endpoint/program';
import { nextProgram } from './next';
import { nextSitemapProgram } from './nextSitemap';
import { Module } from './script/module';
import type { Program } from './source';

export { readAddressing } from './nextConfig';

const PROGRAMS = { next: nextProgram, endpoint: endpointProgram, nextSitemap: nextSitemapProgram };

export const scriptProgram =
  (kind: ScriptKind, path: string) =>
  (text: string): Program =>
    PROGRAMS[kind](new Module(text, path));
