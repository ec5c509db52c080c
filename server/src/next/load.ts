export type Next = typeof import('./index');

/** The parser is loaded only where there is a source. */
export const loadNext = (): Promise<Next> => import('./index');

export const FOR_OTHER_SOURCES =
  "To check what it writes, give the build folder or the dev server's address, such as http://localhost:3000.";
