declare module "jstat" {
  const jStat: {
    combinationln(n: number, k: number): number;
    studentt: { cdf(t: number, freedom: number): number; inv(p: number, freedom: number): number };
  };
  export default jStat;
}
