import type { Reading } from './reading';
import { STANDARD } from './standard';

/** As Yandex's own tester answers. Where that is not known, it is the standard reading. */
export const YANDEX: Reading = {
  ...STANDARD,
  name: 'yandex',
  parser: 'Yandex',
  operator: 'Yandex',
  isPrivate: true,
  names: 'exact',
  tokens: 'whole',
  countsWildcards: false,
  emptyDisallowAllows: true,
};

/** library/cpp/robots_txt in github.com/ydb-platform/ydb */
export const YANDEX_LIBRARY: Reading = {
  ...YANDEX,
  name: 'yandex-library',
  parser: "Yandex's published parser",
  variantOf: YANDEX,
  runEndsAt: 'line',
};
