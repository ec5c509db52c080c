// What the name in a condition suggests. It may choose which branch is shown first, and never makes a check pass.

const STAGING =
  /\b(stag(e|ing)|preview|pre ?prod(uction)?|non ?prod(uction)?|dev(elop(ment)?)?|test(ing)?|local|sandbox|qa|uat|(no|disallow|disable|block) ?(index|crawl)(ing)?)\b/g;
const PRODUCTION = /\b(prod(uction)?|live|(allow|enable|should) (index|crawl)(ing)?|indexable)\b/;

function wordsMeanProduction(code: string): boolean | undefined {
  const words = code.replace(/([a-z])([A-Z])|[\W_]/g, '$1 $2').toLowerCase();
  const rest = words.replace(STAGING, '');
  const [isStaging, isLive] = [rest !== words, PRODUCTION.test(rest)];
  return isStaging === isLive ? undefined : isLive !== /\bnot\b/.test(rest);
}

/** Whether it sounds like production if the name is true, or has this value. */
export function nameMeansProduction(name: string, equals?: string | number | boolean): boolean | undefined {
  // In a longer expression, the words don't tell which way it goes.
  const byName = /^[\w$@.?]+(\(\))?$/.test(name) ? wordsMeanProduction(name) : undefined;
  const value = String(equals ?? true);
  if (/^(true|1|yes|on)$/i.test(value)) return byName;
  if (/^(false|0|no|off)$/i.test(value)) return byName === undefined ? undefined : !byName;
  // Of an address such as https://acme.dev, only a subdomain tells anything.
  const host = /^(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)+)/.exec(value)?.[1]?.split('.');
  return wordsMeanProduction(host ? host.slice(0, -2).join('.') : value);
}
