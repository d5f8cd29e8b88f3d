import { type Language, language, languages, switchTo } from '.';

/** Offers each other language under its own name. */
export function LanguageSwitch() {
  return (Object.keys(languages) as Language[])
    .filter((other) => other !== language)
    .map((other) => (
      <button key={other} type="button" className="quiet" lang={other} onClick={() => switchTo(other)}>
        {languages[other]}
      </button>
    ));
}
