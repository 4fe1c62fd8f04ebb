// The transcendental functions, imported from JavaScript's Math. The C library's would be 4% of the download, since
// their tables do not compress. None of them is called per particle.

#define FROM_MATH(name) [[clang::import_module("Math"), clang::import_name(#name)]]

#define UNARY(name)                                \
  FROM_MATH(name) double math_##name(double);      \
  double name(double x) { return math_##name(x); } \
  float name##f(float x) { return static_cast<float>(name(x)); }

extern "C" {

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cos)
UNARY(cosh)
UNARY(exp)
UNARY(log)
UNARY(log1p)
UNARY(log2)
UNARY(sin)
UNARY(sinh)
UNARY(tan)
UNARY(tanh)

FROM_MATH(atan2) double math_atan2(double, double);
double atan2(double y, double x) { return math_atan2(y, x); }
float atan2f(float y, float x) { return static_cast<float>(atan2(y, x)); }

FROM_MATH(pow) double math_pow(double, double);
// In JavaScript, 1 to an infinite power is NaN.
double pow(double x, double y) { return x == 1 ? 1 : math_pow(x, y); }
float powf(float x, float y) { return static_cast<float>(pow(x, y)); }

double exp2(double x) { return math_pow(2, x); }
float exp2f(float x) { return static_cast<float>(exp2(x)); }
}
