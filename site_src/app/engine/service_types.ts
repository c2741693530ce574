/** Python declares the services: see `lembar/base/services.py`. */

import type { Services } from "./python_types";

/** The arguments of a service's function, by name. */
export type Given<
  Service extends keyof Services,
  Name extends keyof Services[Service],
> = Services[Service][Name] extends (given: infer Arguments) => unknown ? Arguments : never;
