/** One line of `footlight doctor`. Unless all is well, its text says how to mend it. */
export interface Finding {
  name: string;
  level: 'ok' | 'warning' | 'fault';
  text: string;
}
