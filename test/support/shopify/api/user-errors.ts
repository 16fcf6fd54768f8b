/** What a mutation reports as data, and a query as an error. */
export class Refused extends Error {
  constructor(field, message, code = "INVALID") {
    super(message);
    Object.assign(this, { field, code, extensions: { code: "BAD_REQUEST" } });
  }
}

export const withUserErrors =
  (empty, mutate, errorsField = "userErrors") =>
  (...args) => {
    try {
      return { [errorsField]: [], ...mutate(...args) };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { ...empty, [errorsField]: [{ field: error.field, message: error.message, code: error.code }] };
    }
  };
