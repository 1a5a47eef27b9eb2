/** A hash of the sources, defined by the bundler. Absent where they run unbundled, as in unit tests. */
export const BUILD: string | undefined = process.env.THROUGHLINE_BUILD;
