// A Next.js app/robots.ts or robots.js.

import { UserError } from '../../userError';
import { Module } from '../script/module';
import { awaited } from '../script/values';
import type { Program } from '../source';
import { Output } from './output';

export { readAddressing } from './config';

export function nextProgram(text: string): Program {
  const module = new Module(text);
  return module.program((exported, outside) => {
    if (exported?.kind !== 'function') throw new UserError('Its default export is no function of this file.');
    return new Output(module, outside, awaited(exported.call([])));
  });
}
