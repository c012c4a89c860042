// Translates a desktop's GLSL into WebGL 2's: glslang compiles it to SPIR-V, and SPIRV-Cross writes that out.
// bgc_page/js/opengl/translator.js calls this, and describes its answer.

#include <SPIRV/GlslangToSpv.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <cmath>
#include <cstdio>
#include <spirv_glsl.hpp>
#include <string>
#include <vector>

using namespace spirv_cross;
using std::string;
using std::to_string;

namespace {

string quoted(const string &text) {
  string json = "\"";
  for (unsigned char letter : text) {
    char escape[8];
    snprintf(escape, sizeof escape, "\\u%04x", letter);
    json += letter < ' ' || letter == '"' || letter == '\\' ? string(escape) : string(1, letter);
  }
  return json + "\"";
}

string listed(const std::vector<string> &items) {
  string json;
  for (auto &item : items) json += (json.empty() ? "" : ",") + item;
  return "[" + json + "]";
}

// Writes GLSL ES, and lists what a program can ask about: its uniforms, attributes and blocks.
class Translator : public CompilerGLSL {
 public:
  using CompilerGLSL::CompilerGLSL;

  string answer() {
    options.es = true;
    options.version = 300;
    options.vertex.support_nonzero_base_instance = false;
    options.fragment.default_float_precision = options.fragment.default_int_precision = Options::Highp;
    auto active = get_active_interface_variables();
    // An empty set would stand for all variables.
    active.insert(0);
    ir.for_each_typed_id<SPIRVariable>([&](uint32_t id, SPIRVariable &variable) { prepare(id, variable, active); });
    string glsl = compile();
    std::vector<string> renamed;
    for (auto &[id, name] : own_names) {
      if (get_name(id) != name) renamed.push_back(listed({quoted(get_name(id)), quoted(name)}));
    }
    return "{\"glsl\":" + quoted(glsl) + ",\"uniforms\":" + listed(uniforms) + ",\"inputs\":" + listed(inputs) +
           ",\"blocks\":" + listed(blocks) + ",\"renamed\":" + listed(renamed) + "}";
  }

 private:
  std::vector<string> uniforms, inputs, blocks;
  std::vector<std::pair<uint32_t, string>> own_names;
  uint32_t next_output = 0;

  void prepare(uint32_t id, SPIRVariable &variable, const std::unordered_set<VariableID> &active) {
    auto &type = get_variable_data_type(variable);
    bool is_vertex = get_execution_model() == spv::ExecutionModelVertex, is_active = active.count(id);
    bool is_input = variable.storage == spv::StorageClassInput, is_output = variable.storage == spv::StorageClassOutput;
    if (is_builtin_variable(variable)) return;
    if (variable.storage == spv::StorageClassUniformConstant) {
      own_names.emplace_back(id, get_name(id));
      if (is_active) describe(uniforms, get_name(id), type, variable.initializer, binding_of(id));
      // GLSL ES has no initialisers for uniforms, so the page sets their values.
      variable.initializer = 0;
    } else if (variable.storage == spv::StorageClassUniform) {
      auto size = to_string(get_declared_struct_size(type));
      blocks.push_back(listed({quoted(get_name(type.self)), size, to_string(binding_of(id))}));
    } else if (is_input && is_vertex) {
      own_names.emplace_back(id, get_name(id));
      int location = has_decoration(id, spv::DecorationLocation) ? get_decoration(id, spv::DecorationLocation) : -1;
      if (is_active) describe(inputs, get_name(id), type, 0, location);
    } else if (is_output && !is_vertex) {
      if (!has_decoration(id, spv::DecorationLocation)) set_decoration(id, spv::DecorationLocation, next_output++);
    } else if ((is_input || is_output) && has_decoration(type.self, spv::DecorationBlock)) {
      // A block between two stages becomes variables that are named after its instance, so both need the same.
      set_name(id, get_name(type.self) + "_block");
    }
  }

  int binding_of(uint32_t id) { return get_decoration(id, spv::DecorationBinding); }

  // Adds [name, kind, rows, columns, length, values, place] for each part of a variable, as OpenGL lists them.
  void describe(std::vector<string> &list, const string &name, const SPIRType &type, uint32_t initial, int place) {
    auto part = [&](uint32_t index) {
      auto *whole = initial ? maybe_get<SPIRConstant>(initial) : nullptr;
      return whole && index < whole->subconstants.size() ? uint32_t(whole->subconstants[index]) : 0;
    };
    uint32_t length = type.array.empty() ? 1 : type.array.back();
    if (type.basetype != SPIRType::Struct) {
      std::vector<string> values;
      for (uint32_t index = 0; index < length; index++) add_values(values, type.array.empty() ? initial : part(index));
      list.push_back(listed({quoted(type.array.empty() ? name : name + "[0]"), quoted(kind_of(type)),
                             to_string(type.vecsize), to_string(type.columns), to_string(length), listed(values),
                             to_string(place)}));
    } else if (!type.array.empty()) {
      for (uint32_t index = 0; index < length; index++) {
        describe(list, name + "[" + to_string(index) + "]", get<SPIRType>(type.parent_type), part(index), place);
      }
    } else {
      for (uint32_t index = 0; index < type.member_types.size(); index++) {
        auto &member = get<SPIRType>(type.member_types[index]);
        describe(list, name + "." + get_member_name(type.self, index), member, part(index), place);
      }
    }
  }

  static string kind_of(const SPIRType &type) {
    switch (type.basetype) {
      case SPIRType::Float: return "float";
      case SPIRType::Int: return "int";
      case SPIRType::UInt: return "uint";
      case SPIRType::Boolean: return "bool";
      default: return "sampler";
    }
  }

  void add_values(std::vector<string> &values, uint32_t id) {
    auto *constant = id ? maybe_get<SPIRConstant>(id) : nullptr;
    if (!constant) return;
    auto base = get<SPIRType>(constant->constant_type).basetype;
    for (uint32_t column = 0; column < constant->columns(); column++) {
      for (uint32_t row = 0; row < constant->vector_size(); row++) {
        double value = base == SPIRType::Float ? double(constant->scalar_f32(column, row))
                       : base == SPIRType::Int ? double(constant->scalar_i32(column, row))
                                               : double(constant->scalar(column, row));
        char text[32];
        snprintf(text, sizeof text, "%.10g", std::isfinite(value) ? value : 0);
        values.push_back(text);
      }
    }
  }
};

string translated(const char *source, EShLanguage stage, const char *preamble) {
  glslang::TShader shader(stage);
  shader.setStrings(&source, 1);
  shader.setPreamble(preamble);
  shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  // These let a shader leave its locations out. None is ever assigned here, so WebGL chooses them.
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  if (!shader.parse(GetDefaultResources(), 330, ECoreProfile, false, false, EShMsgSpvRules)) {
    return "{\"log\":" + quoted(shader.getInfoLog()) + "}";
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(EShMsgSpvRules)) return "{\"log\":" + quoted(program.getInfoLog()) + "}";
  std::vector<uint32_t> spirv;
  glslang::GlslangToSpv(*program.getIntermediate(stage), spirv);
  return Translator(std::move(spirv)).answer();
}

}  // namespace

// Gives JSON, which lasts until the next call.
extern "C" const char *translate(const char *source, bool is_fragment, const char *preamble) {
  static bool is_ready = glslang::InitializeProcess();
  static string answer;
  answer = translated(source, is_fragment ? EShLangFragment : EShLangVertex, preamble);
  return is_ready ? answer.c_str() : nullptr;
}
