import type { Question, Surroundings } from './question';

export const overviewQuestion = ({ server }: Surroundings): Question<'overview'> => ({
  form: () => null,
  ask: (document) => server.overview(document),
});
