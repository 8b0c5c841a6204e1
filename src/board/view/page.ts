export interface PageSources {
  readonly script: string;
  readonly style: string;
  /** What a policy calls the extension's own files. */
  readonly cspSource: string;
}

/** The page holds none of the user's text, and may load nothing but its script and its styles. */
export function makePage({ script, style, cspSource }: PageSources): string {
  const nonce = crypto.randomUUID();
  // cm-chessboard moves a dragged piece by its style attribute. Style elements stay forbidden.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${cspSource}; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Analysis board</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body>
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
