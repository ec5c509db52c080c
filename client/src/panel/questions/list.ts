import type { Tab } from '../messages';
import { ChangesQuestion } from './changes';
import { overviewQuestion } from './overview';
import type { PanelServices, Question } from './question';
import { TrafficQuestion } from './traffic';
import { UrlsQuestion } from './urls';

export type Questions = { readonly [T in Tab]: Question<T> };

export const createQuestions = (
  services: PanelServices,
): Questions & { readonly changes: ChangesQuestion; readonly traffic: TrafficQuestion } => ({
  overview: overviewQuestion(services),
  urls: new UrlsQuestion(services),
  changes: new ChangesQuestion(services),
  traffic: new TrafficQuestion(services),
});
