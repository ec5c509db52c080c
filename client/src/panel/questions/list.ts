import type { Tab } from '../messages';
import { ChangesQuestion } from './changes';
import { overviewQuestion } from './overview';
import type { Question, Surroundings } from './question';
import { UrlsQuestion } from './urls';

export type Questions = { readonly [T in Tab]: Question<T> };

export const createQuestions = (surroundings: Surroundings): Questions & { readonly changes: ChangesQuestion } => ({
  overview: overviewQuestion(surroundings),
  urls: new UrlsQuestion(surroundings),
  changes: new ChangesQuestion(surroundings),
});
