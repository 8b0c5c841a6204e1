/** Rewrites one line of a terminal, or clears it. Where standard error is no terminal it does nothing. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(text.slice(0, stderr.columns - 1));
  stderr.clearLine(1);
}
