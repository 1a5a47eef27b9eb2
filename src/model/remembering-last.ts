/** For a text that is mostly the same as the one before: comparing is quicker than looking it up. */
export function rememberingLast<Result>(compute: (text: string) => Result): (text: string) => Result {
  let last: string | undefined;
  let result: Result;
  return (text) => (text === last ? result : (result = compute((last = text))));
}
