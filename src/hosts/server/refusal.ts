import * as Type from "typebox";

/** A request that the server turns down, with a message for the client. */
export class Refusal extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

const refusal = (description: string) => Type.Object({ message: Type.String() }, { description });

/** The replies of any route besides its success. */
export const refusals = {
  "4xx": refusal("400 malformed, 401 no valid token, 403 not admitted, 413 too large, 415 not JSON"),
  "5xx": refusal("The server or its database failed. Try again after Retry-After."),
};
