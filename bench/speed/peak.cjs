// Preloaded into a measured command. Linux's maxRSS would count the memory of the process that started it.
process.once("exit", () => {
  const status = process.platform === "linux" && require("node:fs").readFileSync("/proc/self/status", "utf8");
  process.stderr.write(`\npeak KiB ${status ? /VmHWM:\s*(\d+)/.exec(status)[1] : process.resourceUsage().maxRSS}\n`);
});
