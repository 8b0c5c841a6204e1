/** `12,345`, whatever the user's locale, as the words around it are English. */
export const makeCount = (count: number): string => count.toLocaleString('en');
