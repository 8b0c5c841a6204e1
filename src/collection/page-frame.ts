// The HTML around a report in the editor. Its policy lets only the page's own style and script take effect.

interface Page {
  readonly title: string;
  readonly style: string;
  readonly script: string;
  /** Of the `body` element, each after a space and already escaped. */
  readonly attributes?: string;
}

export function framed(content: string, { title, style, script, attributes = '' }: Page): string {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; style-src-attr 'unsafe-inline'`;
  return `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>
<style nonce="${nonce}">${style}</style></head><body${attributes}>${content}
<script nonce="${nonce}">${script}</script></body></html>`;
}
