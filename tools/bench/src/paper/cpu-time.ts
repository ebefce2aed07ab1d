/** Of all this process's threads so far. Unlike the clock, it leaves out the time that other programs take. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
