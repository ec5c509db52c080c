import type { Tab } from '../messages';
import { ChangesQuestion } from './changes';
import { overviewQuestion } from './overview';
import type { Question, Surroundings } from './question';
import { TrafficQuestion } from './traffic';
import { UrlsQuestion } from './urls';

export type Questions = { readonly [T in Tab]: Question<T> };

export const createQuestions = (
  surroundings: Surroundings,
): Questions & { readonly changes: ChangesQuestion; readonly traffic: TrafficQuestion } => ({
  overview: overviewQuestion(surroundings),
  urls: new UrlsQuestion(surroundings),
  changes: new ChangesQuestion(surroundings),
  traffic: new TrafficQuestion(surroundings),
});
