interface Link {
  label: string;
  path: string;
}

/** What the server writes into a page's HTML, for search engines and link previews. */
export interface PageFacts {
  title: string;
  description?: string;
  /** The HTTP status. The default is 200. */
  status?: number;
  /** With a status of 301 or 302. */
  redirect?: string;
  /** The default is the address that was asked for, without its query. */
  canonicalPath?: string;
  imagePath?: string | null;
  /** The pages between the home page and this one, for its breadcrumbs. */
  parents?: Link[];
  /** Asks search engines to leave the page out. */
  isUnlisted?: boolean;
  /** For readers without scripts. `html` must already be sanitised. */
  body?: { h1: string; html?: string; links?: Link[] };
}

export interface PageRequest {
  /** The decoded parts of the path. */
  segments: string[];
  /** The Host header. */
  host?: string;
  query: Record<string, unknown>;
  cookies: Record<string, string | undefined>;
  /** The visitor followed a link on another site. */
  isFromOutside: boolean;
}
