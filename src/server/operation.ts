import type { z } from 'zod';
import { Refusal } from './failure.ts';
import type { Workspace } from './workspace.ts';

/**
 * Where a request runs: on the event `loop`, on a thread kept free for `quick` work, on a `heavy` thread, or
 * as a `job`, which is answered at once and followed by its id.
 */
export type LaneName = 'loop' | 'quick' | 'heavy' | 'job';

/** A POST route: what it takes, where it runs and what it does. */
export interface Operation<
  Path extends string = string,
  Request extends z.ZodType = z.ZodType,
  Result = unknown,
> {
  readonly path: Path;
  readonly request: Request;
  /** For a small body. A large one goes to a heavy thread unread, unless this is a job. */
  readonly lane: LaneName;
  /** Whether a small request is heavy all the same. */
  isHeavy?(input: z.output<Request>, workspace: Workspace): boolean;
  run(input: z.output<Request>, workspace: Workspace): Promise<Result>;
}

/** A route of the public API, with what the OpenAPI document says of it. */
export interface PublicOperation<
  Path extends string = string,
  Request extends z.ZodType = z.ZodType,
  Response extends z.ZodType = z.ZodType,
> extends Operation<Path, Request, Frozen<z.output<Response>>> {
  readonly summary: string;
  readonly description: string;
  readonly response: Response;
  /** By name. Each works on any server, since none names a stored graph or model. */
  readonly examples: Readonly<Record<string, z.input<Request>>>;
}

/** The library's results are read-only; zod's types are not. */
type Frozen<Value> = unknown extends Value ? Value : { readonly [Key in keyof Value]: Frozen<Value[Key]> };

/** Has the compiler check `run` against both schemas. */
export function publicOperation<Path extends string, Request extends z.ZodType, Response extends z.ZodType>(
  definition: PublicOperation<Path, Request, Response>,
): PublicOperation<Path, Request, Response> {
  return definition;
}

/** A route for the workbench's pages only, which take its types from here. */
export function pageOperation<Path extends string, Request extends z.ZodType, Result>(
  definition: Operation<Path, Request, Result>,
): Operation<Path, Request, Result> {
  return definition;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });
const LONGEST_MESSAGE = 500;

export function parseRequest({ request }: Operation, body: Uint8Array): unknown {
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(body));
  } catch (error) {
    const cause = body.length === 0 ? 'it is empty' : (error as Error).message;
    throw new Refusal('invalid_json', `the body is not JSON in UTF-8: ${cause}.`);
  }
  const parsed = request.safeParse(json);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.slice(0, 3).map((issue) => describe(issue, []));
  throw new Refusal('invalid_request', `${causes.join('; ').slice(0, LONGEST_MESSAGE)}.`);
}

/** `graph[2].object: expected string, received number`. */
function describe(issue: z.core.$ZodIssue, parent: PropertyKey[]): string {
  const path = [...parent, ...issue.path];
  if (issue.code === 'invalid_union') {
    // Of the forms that a field may take, the caller meant the one that fails furthest in.
    const depth = (each: z.core.$ZodIssue): number => each.path.length + Number(each.code !== 'invalid_type');
    const [meant] = issue.errors.map(([first]) => first).sort((a, b) => depth(b) - depth(a));
    if (meant && depth(meant) > 0) return describe(meant, path);
  }
  const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return `${field.slice(1) || 'the body'}: ${issue.message.replace(/^Invalid input: /, '')}`;
}
