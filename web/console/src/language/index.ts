import { createIntl } from '@formatjs/intl';

import screensId from './screens.id.json';
import termsEn from './terms.en.json';
import termsId from './terms.id.json';

export const languages = { en: 'English', id: 'Bahasa Indonesia' };
export type Language = keyof typeof languages;

const storageKey = 'niaga:language';
const isLanguage = (code: string | null | undefined): code is Language => Object.hasOwn(languages, code ?? '');
const browsers = navigator.languages.map((tag) => tag.split('-')[0]).find(isLanguage) ?? 'en';
const chosen = localStorage.getItem(storageKey);

/** It is fixed while the page lives, so a module may translate its constants. */
export const language = isLanguage(chosen) ? chosen : browsers;

/** For numbers and dates: the browser's own, unless the person has switched away from its language. */
export const locale = language === browsers ? navigator.language : language;

export function switchTo(next: Language): void {
  localStorage.setItem(storageKey, next);
  location.reload();
}

type Values = Record<string, string | number>;
type Group = keyof typeof termsEn;

const screens: Record<string, string> = language === 'id' ? screensId : {};
const terms: Record<Group, Record<string, string>> = language === 'id' ? termsId : termsEn;
const intl = createIntl({ locale, defaultLocale: locale });
const format = (message: string, values?: Values) =>
  intl.formatMessage({ id: message, defaultMessage: message }, values);

/** Translates a screen's English text, which is in ICU message syntax. */
export function t(english: keyof typeof screensId, values?: Values): string {
  return format(screens[english] ?? english, values);
}

/** Words a name that the server uses, such as PENDING or order.created. An unknown one is returned as it is. */
export function term(group: Group, name: string, values?: Values): string {
  const message = hasTerm(group, name) ? terms[group][name] : undefined;
  return message ? format(message, values) : name;
}

export function hasTerm(group: Group, name: string): boolean {
  return Object.hasOwn(terms[group], name);
}

export function namesIn(group: Group): string[] {
  return Object.keys(terms[group]);
}
