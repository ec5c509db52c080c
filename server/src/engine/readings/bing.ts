import type { Reading } from './reading';
import { STANDARD } from './standard';

/** As Bing's own tester answers. Where that is not known, it is the standard reading. */
export const BING: Reading = {
  ...STANDARD,
  name: 'bing',
  parser: 'Bing',
  operator: 'Microsoft',
  isPrivate: true,
  runEndsAt: 'record',
};
