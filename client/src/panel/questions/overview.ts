import type { PanelServices, Question } from './question';

export const overviewQuestion = ({ server, branch }: PanelServices): Question<'overview'> => ({
  form: () => null,
  ask: (document) => server.ask('robotsTxt/overview', { uri: document.uri.toString(), branch: branch() }),
});
