#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "asking.hpp"
#include "columns.hpp"
#include "game.hpp"
#include "interpreter_exit.hpp"
#include "report/model/brief.hpp"
#include "report/writers/markup.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/base/version.hpp"

// sandtable._core, which _core.pyi describes.
namespace sandtable::detail::python {

namespace py = pybind11;

namespace {

template <class Items, class Convert>
py::list list_of(const Items& items, Convert convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_errors(std::exception_ptr failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    const py::list problems = list_of(error.problems(), [](const Problem& problem) {
      return py::make_tuple(text_of(problem.file), problem.line, text_of(problem.key),
                            text_of(problem.message));
    });
    const py::object raised =
        call_python(py::module_::import("sandtable._errors").attr("input_error"),
                    py::make_tuple(problems, list_of(error.notes(), text_of)));
    PyErr_SetObject(py::type::of(raised).ptr(), raised.ptr());
  } catch (const EnvironmentError& error) {
    PyErr_SetObject(PyExc_OSError, text_of(error.what()).ptr());
  } catch (const std::filesystem::filesystem_error& error) {
    PyErr_SetObject(PyExc_OSError, text_of(error.what()).ptr());
  }
}

void define_answer(const py::module_& module) {
  py::class_<Answer>(module, "Answer")
      .def_readonly("command", &Answer::command)
      .def_readonly("passed", &Answer::passed)
      .def("summary",
           [](const Answer& answer) { return to_string(brief(answer.summary, Dialect::keywords)); })
      .def("summary_html",
           [](const Answer& answer) {
             return summary_html(brief(answer.summary, Dialect::keywords));
           })
      .def("notes", [](const Answer& answer) { return list_of(answer.notes, text_of); })
      .def("table_names",
           [](const Answer& answer) {
             return list_of(answer.tables, [](const auto& table) { return table.first; });
           })
      .def("columns", [](const Answer& answer,
                         const std::string& table) { return columns_of(answer.tables.at(table)); })
      .def_readonly("documents", &Answer::documents)
      .def("files",
           [](const Answer& answer) {
             return list_of(answer.files, [](const Answer::File& file) {
               return py::make_tuple(py::bytes(file.path.string()), text_of(file.text));
             });
           })
      .def("to_json", &to_json)
      .def("to_html", &to_html);
}

Answer ask_from_python(std::string command, std::vector<std::string> operands,
                       decltype(Request::flags) flags,
                       const std::map<std::string, std::string>& texts,
                       const std::optional<std::string>& folder, bool bom,
                       const py::object& on_progress) {
  MemoryFiles memory;
  for (const auto& [file, text] : texts) memory.write(file, text);
  return ask_and_wait({std::move(command), std::move(operands), std::move(flags)}, memory,
                      {folder, bom}, on_progress);
}

}  // namespace
}  // namespace sandtable::detail::python

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's own code.
  using namespace sandtable::detail::python;
  pybind11::register_local_exception_translator(translate_errors);
  watch_for_exit();
  define_answer(module);
  define_game(module);
  module.def("ask", ask_from_python);
  module.attr("version") = sandtable::version();
}
