/** One line that takes a request to an authority. In Windows PowerShell 5, `curl` is another program and `@` is syntax. */
export function authorityCommand(request: string, reply: string, isWindows: boolean): string {
  const program = isWindows ? 'curl.exe' : 'curl';
  return `${program} -fsS -H "Content-Type: application/timestamp-query" --data-binary "@${plain(request, 'request.tsq')}" -o "${plain(reply, 'reply.tsr')}" AUTHORITY_URL`;
}

/** A name that some shell would act on is not offered for pasting. */
const plain = (name: string, otherwise: string): string =>
  /^[\p{L}\p{N} ._/\\:+-]*[\p{L}\p{N}]$/u.test(name) ? name : otherwise;
