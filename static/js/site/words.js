// gettext, from the translations in the page: core/languages/scripts.py.

/** @typedef {Record<string, string | number>} Values */

const data = globalThis.document?.getElementById("words")?.textContent;
const { catalog = {}, forms = "", thousands = "," } = JSON.parse(data ?? "{}");

/** @param {number} count */
export const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, thousands);

/** @type {(text: string, values?: Values) => string} */
export const fill = (text, values = {}) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values) => fill(catalog[text] ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values) =>
  fill(catalog[`${context}\x04${text}`] ?? text, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export function ngettext(one, many, count, values) {
  const text = catalog[one]?.[forms[count < 100 ? count : 100 + (count % 100)]];
  return fill(text ?? (count === 1 ? one : many), { count: grouped(count), ...values });
}

/** @param {string[]} items */
export const listed = (items) => items.join(pgettext("between the items of a list", ", "));

/** @param {string[]} parts Whole sentences. Empty ones are left out. */
export const sentences = (...parts) =>
  parts.reduce(
    (first, second) =>
      first && second
        ? pgettext("two sentences", "%(first)s %(second)s", { first, second })
        : first || second,
    "",
  );
