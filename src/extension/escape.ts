/** Makes text show literally in a hover or tooltip, on one line: no links, markup, HTML or `$(icon)`s. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/**
 * Makes text show literally in a notification or a progress message. These turn `[label](command:...)` into a live
 * link and know no escape character, so an invisible space is put between the two halves.
 */
export function escapeNotification(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Makes text show literally in the status bar or a picker, which turn `$(name)` into an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** Makes text show literally inside HTML, on one line. */
export function escapeHtml(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[&<>"'$\\]/g, (char) => `&#${char.charCodeAt(0)};`);
}
