/** A fault of the input and not of the program: adapters show its message and no stack trace. */
export class UserError extends Error {}
